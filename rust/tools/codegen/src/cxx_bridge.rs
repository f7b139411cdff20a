//! Writes the Rust side of the cxx bridge. Each of its functions calls the C one, so both make the same checks.

use heck::ToSnakeCase;

use crate::api::{Api, Call, Parameter, Passing, Role, comment};

const PRELUDE: &str = r#"#![allow(unreachable_pub, reason = "cxx declares its own items public")]
#![allow(clippy::too_many_arguments, reason = "the calls decide how many")]

use std::ffi::c_char;
// References are assumed valid, so without this the checks on the pointers made from them could be optimised away.
use std::hint::black_box;
use std::ptr;

use super::c_abi::*;
use super::objects::*;
"#;

pub(crate) fn module(api: &Api) -> String {
    let (mut wrappers, mut records) = (String::new(), String::new());
    for (name, record) in api.records_in_calls().filter(|(_, record)| record.wraps.is_none()) {
        wrappers += &format!(
            r#"
#[repr(transparent)]
pub struct Zopt{name}({});

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for Zopt{name} {{
    type Id = cxx::type_id!("Zopt{name}");
    type Kind = cxx::kind::Trivial;
}}
"#,
            record.path
        );
        records += &format!("        type Zopt{name} = super::Zopt{name};\n");
    }
    let objects: String =
        api.objects.iter().map(|it| format!("{}        type {};\n", comment(&it.docs, "        "), it.name)).collect();
    let (declarations, definitions): (String, String) = api.calls.iter().map(|call| function(api, call)).unzip();
    format!(
        r#"{PRELUDE}
#[cxx::bridge(namespace = "zopt")]
mod bridge {{
    #[namespace = ""]
    unsafe extern "C++" {{
        include!("zopt.h");
{records}    }}

    extern "Rust" {{
{objects}{declarations}    }}
}}
{wrappers}{definitions}"#
    )
}

/// The bridge's name for a type. A wrapped number is that number in C++, where its C name is a typedef.
fn bridged(api: &Api, name: &str) -> String {
    api.records.get(name).map_or(name.to_owned(), |record| record.wraps.clone().unwrap_or(format!("Zopt{name}")))
}

/// How a parameter is declared, and how it is passed to the C function.
fn translate(api: &Api, Parameter { name, passing, element }: &Parameter) -> (String, String) {
    let bridged = bridged(api, element);
    let (declared, passed) = match passing {
        Passing::Value => (bridged, api.records.get(element).map_or(name.clone(), |it| format!("{}({name})", it.path))),
        Passing::Record | Passing::Object => {
            (format!("&{bridged}"), format!("black_box(ptr::from_ref({name})).cast()"))
        }
        Passing::Array | Passing::Text => {
            (format!("&[{bridged}]"), format!("black_box({name}.as_ptr()).cast(), black_box({name}.len())"))
        }
        Passing::OutputArray => {
            (format!("&mut [{bridged}]"), format!("black_box({name}.as_mut_ptr()).cast(), black_box({name}.len())"))
        }
    };
    (format!("{name}: {declared}"), passed)
}

/// A call's line in the bridge, and its definition.
fn function(api: &Api, call: &Call) -> (String, String) {
    let (owner, is_member) = (&call.owner, matches!(call.role, Role::Method | Role::Abandon));
    let (mut declared, mut passed): (Vec<_>, Vec<_>) = call.parameters.iter().map(|it| translate(api, it)).unzip();
    if is_member {
        (declared[0], passed[0]) = (format!("self: &{owner}"), "black_box(self)".to_owned());
    }
    if let Some(output) = &call.output {
        declared.push(format!("out: &mut {}", bridged(api, output)));
        passed.push("black_box(ptr::from_mut(out)).cast()".to_owned());
    }
    let (c_name, safety) = (call.c_name(), "    // SAFETY: every pointer comes from a reference.\n");
    let mut docs = comment(&call.docs, "        ");
    if call.role == Role::Constructor {
        declared.push("status: &mut u32".to_owned());
        passed.push("&raw mut made".to_owned());
        docs += "        /// Unless `status` is then `OK`, every call on the object ends in `FAILED`.\n";
        let signature = format!("fn new_{}({}) -> Box<{owner}>", owner.to_snake_case(), declared.join(", "));
        let definition = format!(
            "\n{signature} {{\n    let mut made = ptr::null_mut();\n{safety}    *status = unsafe {{ {c_name}({}) }}.0;\n    \
             // SAFETY: it was boxed just now.\n    \
             if made.is_null() {{ {owner}::never_made() }} else {{ unsafe {{ Box::from_raw(made) }} }}\n}}\n",
            passed.join(", ")
        );
        return (format!("\n{docs}        {signature};\n"), definition);
    }
    // In Rust it goes by the C function's name, so that it cannot clash with a method of `Object`.
    let signature = format!("fn {}({}) -> u32", c_name.replacen("zopt", "cxx", 1), declared.join(", "));
    let mut definition = format!("{signature} {{\n{safety}    unsafe {{ {c_name}({}) }}.0\n}}\n", passed.join(", "));
    if is_member {
        let indented: String = definition.lines().map(|line| format!("    {line}\n")).collect();
        definition = format!("impl {owner} {{\n{}}}\n", indented.replacen(&declared[0], "&self", 1));
    }
    (format!("\n{docs}        #[cxx_name = \"{}\"]\n        {signature};\n", call.name), format!("\n{definition}"))
}
