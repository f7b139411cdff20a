//! Writes the Rust side of the C ABI.

use heck::ToSnakeCase;

use crate::api::{Api, Call, Object, Parameter, Passing, Role, comment};

/// Names each kind of object.
pub(crate) fn objects(api: &Api) -> String {
    let declarations = api.objects.iter().map(|Object { name, module, docs }| {
        format!(
            "\n{}pub type {name} = Object<calls::{module}::{name}>;\n\n\
             impl Kind for calls::{module}::{name} {{\n    const NAME: &'static str = \"{}\";\n}}\n",
            comment(docs, ""),
            name.to_snake_case().replace('_', " "),
        )
    });
    format!("use crate::calls;\nuse crate::object::{{Kind, Object}};\n{}", declarations.collect::<String>())
}

pub(crate) fn functions(api: &Api) -> String {
    let mut text = "#![allow(clippy::missing_safety_doc, reason = \"all share the promise in arguments.rs\")]\n\
                    #![allow(clippy::unit_arg, clippy::needless_question_mark, reason = \"one form serves every call\")]\n\
                    #![allow(clippy::too_many_arguments, reason = \"an array takes two\")]\n\n\
                    use std::ffi::c_char;\n\nuse super::objects::*;\nuse crate::boundary::enter;\n\
                    use crate::{Status, calls};\n"
        .to_owned();
    text.extend(api.records_in_calls().map(|(_, record)| format!("use {};\n", record.path)));
    for call in &api.calls {
        text += &function(call);
        if call.role == Role::Abandon {
            text += &free(&call.owner);
        }
    }
    text
}

/// How a parameter is declared, and the statement that makes it a reference.
fn translate(Parameter { name, passing, element }: &Parameter) -> (String, Option<String>) {
    let (pointer, length, check) = match passing {
        Passing::Value => return (format!("{name}: {element}"), None),
        Passing::Record => ("*const", None, "record"),
        Passing::Object => ("*const", None, "object"),
        Passing::Array => ("*const", Some("count"), "array"),
        Passing::OutputArray => ("*mut", Some("capacity"), "output_array"),
        Passing::Text => ("*const", Some("bytes"), "text"),
    };
    let (declared, passed) =
        length.map(|length| (format!(", {name}_{length}: usize"), format!(", {name}_{length}"))).unwrap_or_default();
    (
        format!("{name}: {pointer} {element}{declared}"),
        Some(format!("let {name} = arguments.{check}(\"{name}\", {name}{passed})?;")),
    )
}

fn function(call: &Call) -> String {
    let Call { name, module, owner, .. } = call;
    let (mut declarations, checks): (Vec<_>, Vec<_>) = call.parameters.iter().map(translate).unzip();
    let mut statements: Vec<_> = checks.into_iter().flatten().collect();
    let names: Vec<_> = call.parameters.iter().map(|parameter| parameter.name.as_str()).collect();
    let attempt = if call.can_refuse { "?" } else { "" };
    let value = match call.role {
        Role::Function => format!("calls::{module}::{name}({}){attempt}", names.join(", ")),
        Role::Constructor => {
            format!("Box::into_raw({owner}::new(calls::{module}::{owner}::new({}){attempt}))", names.join(", "))
        }
        Role::Method => format!("{}.call(|it| Ok(it.{name}({}){attempt}))?", names[0], names[1..].join(", ")),
        Role::Abandon => format!("{}.abandon()", names[0]),
    };
    let output = if call.role == Role::Constructor { Some(format!("*mut {owner}")) } else { call.output.clone() };
    if let Some(output) = output {
        declarations.push(format!("out: *mut {output}"));
        statements.push("let out = arguments.output(\"out\", out)?;".to_owned());
        statements.push(format!("out.write({value});"));
    } else {
        statements.push(format!("{value};"));
    }
    statements.push("Ok(())".to_owned());
    entry_point(&call.docs, &call.c_name(), &declarations.join(", "), &statements.join("\n        "))
}

fn free(owner: &str) -> String {
    let name = owner.to_snake_case();
    entry_point(
        &[" Frees the object, which no other thread may be using. Null is nothing to free.".to_owned()],
        &format!("zopt_{name}_free"),
        &format!("{name}: *mut {owner}"),
        &format!("arguments.free(\"{name}\", {name})"),
    )
}

fn entry_point(docs: &[String], name: &str, parameters: &str, body: &str) -> String {
    format!(
        r#"
{}#[unsafe(no_mangle)]
pub unsafe extern "C" fn {name}({parameters}) -> Status {{
    // SAFETY: the host's promise covers every pointer.
    enter("{name}", |arguments| unsafe {{
        {body}
    }})
}}
"#,
        comment(docs, "")
    )
}
