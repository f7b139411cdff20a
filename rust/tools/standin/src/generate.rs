//! Writes the C++ that Unreal's header tool would: a `*.generated.h` for each header, and its reflection code.

use std::collections::HashSet;

use crate::header::{Declaration, Enum, Function, Header, Kind, Property, Type};

/// Generates code for headers in dependency order, remembering what derived classes need to know of their bases.
#[derive(Default)]
pub(crate) struct Generator {
    classes_without_initializer: HashSet<String>,
}

impl Generator {
    /// Notes which classes cannot be constructed from an `FObjectInitializer`. Call it before generating a module.
    pub(crate) fn learn(&mut self, types: &[&Type]) {
        // A base may be listed after its subclass, so repeat until nothing is new.
        while let Some(found) = types.iter().find(|reflected| {
            !self.classes_without_initializer.contains(&reflected.declaration.name) && self.lacks_initializer(reflected)
        }) {
            self.classes_without_initializer.insert(found.declaration.name.clone());
        }
    }

    fn lacks_initializer(&self, reflected: &Type) -> bool {
        if reflected.constructors.is_empty() {
            reflected.base.as_ref().is_some_and(|base| self.classes_without_initializer.contains(base))
        } else {
            !reflected.constructors.iter().any(|parameters| parameters.contains("FObjectInitializer"))
        }
    }

    /// Returns the text of `<stem>.generated.h`.
    pub(crate) fn header(&self, module: &str, stem: &str, header: &Header) -> String {
        let api = format!("{}_API", module.to_uppercase());
        let mut text = format!(
            "#pragma once\n#include \"UObject/ObjectMacros.h\"\n#include \"UObject/ScriptMacros.h\"\n\
             #undef CURRENT_FILE_ID\n#define CURRENT_FILE_ID FID_{stem}\n"
        );
        for reflected in header.enums.iter().filter(|reflected| reflected.is_scoped) {
            let name = &reflected.declaration.name;
            text += &format!(
                "enum class {name} : {};\ntemplate<> {api} UEnum* StaticEnum<{name}>();\n\
                 template<> inline constexpr bool TStandInIsReflectedEnum<{name}> = true;\n",
                reflected.underlying_type.as_deref().unwrap_or("int")
            );
        }
        for reflected in &header.types {
            text +=
                &format!("#define FID_{stem}_{}_GENERATED_BODY {}\n", reflected.body_line, self.body(reflected, &api));
        }
        text
    }

    fn body(&self, reflected: &Type, api: &str) -> String {
        let name = &reflected.declaration.name;
        let mut text = format!("friend struct TStandInReflection<{name}>; public: ");
        if let Some(base) = &reflected.base {
            text += &format!("using Super = {base}; ");
        }
        if reflected.kind == Kind::Struct {
            return text + &format!("{api} static UScriptStruct* StaticStruct();");
        }
        let is_exported = reflected.api_macro.is_some() || reflected.declaration.specifiers.has("MinimalAPI");
        text +=
            &format!("using ThisClass = {name}; {} static UClass* StaticClass(); ", if is_exported { api } else { "" });
        if reflected.constructors.is_empty() && !self.lacks_initializer(reflected) {
            text += &format!(
                "{name}(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get()) : Super(ObjectInitializer) {{}} "
            );
        }
        let lacks = |method: &str| !reflected.methods.iter().any(|declared| declared == method);
        if reflected.properties.iter().any(is_replicated) && lacks("GetLifetimeReplicatedProps") {
            text += "void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const override; ";
        }
        for function in reflected.functions.iter().filter(|function| is_compiled(&function.declaration)) {
            let Declaration { name, specifiers, .. } = &function.declaration;
            if (function.is_rpc() || specifiers.has("BlueprintNativeEvent")) && lacks(&format!("{name}_Implementation"))
            {
                text += &format!("virtual {} {name}_Implementation{}; ", function.return_type, signature(function));
            }
            if specifiers.has("WithValidation") && lacks(&format!("{name}_Validate")) {
                text += &format!("virtual bool {name}_Validate{}; ", signature(function));
            }
        }
        text + "private:"
    }
}

/// Returns the reflection code for the header at `include_path`.
pub(crate) fn source(module: &str, include_path: &str, header: &Header) -> String {
    let mut text = format!("#include \"{include_path}\"\n#include \"StandIn/Reflection.h\"\n");
    text.extend(header.enums.iter().filter(|reflected| reflected.is_scoped).map(enum_source));
    text.extend(header.types.iter().map(|reflected| type_source(module, reflected)));
    text
}

/// Reflected members may only be conditional on the editor, which the stand-in lacks.
fn is_compiled(declaration: &Declaration) -> bool {
    declaration.conditions.is_empty()
}

fn is_replicated(property: &Property) -> bool {
    let specifiers = &property.declaration.specifiers;
    specifiers.has("Replicated") || specifiers.has("ReplicatedUsing")
}

fn signature(function: &Function) -> String {
    let parameters: Vec<_> = function.parameters.iter().map(|it| format!("{} {}", it.cpp_type, it.name)).collect();
    format!("({}){}", parameters.join(", "), if function.is_const { " const" } else { "" })
}

/// Joins the engine flags whose specifiers are present.
fn flags(declaration: &Declaration, table: &[(&str, &str)]) -> String {
    let present = table.iter().filter(|(specifier, _)| declaration.specifiers.has(specifier));
    present.fold("0".to_owned(), |text, (_, flag)| format!("{text} | {flag}"))
}

fn enum_source(reflected: &Enum) -> String {
    let name = &reflected.declaration.name;
    let values: String =
        reflected.values.iter().map(|(value, _)| format!("{{\"{value}\", int64({name}::{value})}}, ")).collect();
    format!(
        "template<> UEnum* StaticEnum<{name}>() {{ static UEnum* Enum = FStandInTypes::MakeEnum(\"{name}\", {{{values}}}); return Enum; }}\n"
    )
}

fn type_source(module: &str, reflected: &Type) -> String {
    let name = &reflected.declaration.name;
    let functions = || reflected.functions.iter().filter(|function| is_compiled(&function.declaration));
    let mut text = format!(
        "template<> struct TStandInReflection<{name}> {{\nusing T = {name};\nstatic void Describe(UStruct* Type) {{\n"
    );
    text.extend(reflected.properties.iter().filter(|property| is_compiled(&property.declaration)).map(property_source));
    text.extend(functions().map(function_source));
    text += "}\n};\n";
    let describe = format!("&TStandInReflection<{name}>::Describe");
    let short_name = &name[1..];
    if reflected.kind == Kind::Struct {
        let base = reflected.base.as_ref().map_or("nullptr".to_owned(), |base| format!("{base}::StaticStruct()"));
        return text
            + &format!(
                "UScriptStruct* {name}::StaticStruct() {{ static UScriptStruct* Type = FStandInTypes::MakeStruct(\"{short_name}\", {base}, {describe}); return Type; }}\n"
            );
    }
    let base = reflected.base.as_deref().unwrap_or("UObject");
    let class_flags = flags(&reflected.declaration, &[("Abstract", "CLASS_Abstract"), ("Config", "CLASS_Config")]);
    text += &format!(
        "UClass* {name}::StaticClass() {{ static UClass* Type = nullptr; if (!Type) {{ FStandInTypes::MakeClass(Type, \"{module}\", \"{short_name}\", \
         &{base}::StaticClass, {class_flags}, sizeof({name}), &FStandInTypes::Construct<{name}>, {describe}); }} return Type; }}\n\
         static FStandInClassRegistration StandInRegistration{name}(&{name}::StaticClass);\n"
    );
    text.extend(functions().map(|function| thunk_source(name, function)));
    text
}

fn property_source(property: &Property) -> String {
    let Declaration { name, specifiers, .. } = &property.declaration;
    let table = [
        ("Config", "CPF_Config"),
        ("Replicated", "CPF_Net"),
        ("ReplicatedUsing", "CPF_Net"),
        ("NotReplicated", "CPF_RepSkip"),
    ];
    let field = format!("static_cast<T*>(Object)->{name}");
    // A bit field has no address, so it is visited through a copy.
    let access = |call: &str| match property.is_bit_field {
        true => format!("{{ bool Value = {field}; {call}; {field} = Value; }}"),
        false => format!("{{ auto& Value = {field}; {call}; }}"),
    };
    let notify = specifiers.value("ReplicatedUsing").map_or("nullptr".to_owned(), |function| {
        format!("[](UObject* Object, FStandInArchive& Old) {{ StandInNotify(static_cast<T*>(Object), &T::{function}, Old); }}")
    });
    format!(
        "FStandInTypes::AddProperty(Type, \"{name}\", {}, TStandInHoldsObjects<decltype(T::{name})>,\n\
         [](void* Object, FStandInArchive& Archive) {},\n[](void* Object, FStandInText& Text) {},\n{notify});\n",
        flags(&property.declaration, &table),
        access("StandInVisit(Archive, Value)"),
        access("StandInImport(Text, Value)"),
    )
}

fn function_source(function: &Function) -> String {
    let Declaration { name, specifiers, .. } = &function.declaration;
    if !function.is_rpc() {
        return format!("FStandInTypes::AddFunction(Type, \"{name}\", 0, nullptr);\n");
    }
    let table = [
        ("NetMulticast", "FUNC_NetMulticast"),
        ("Client", "FUNC_NetClient"),
        ("Server", "FUNC_NetServer"),
        ("Reliable", "FUNC_NetReliable"),
    ];
    let (mut locals, mut arguments) = (String::new(), Vec::new());
    for (index, parameter) in function.parameters.iter().enumerate() {
        locals += &format!(
            "std::remove_cvref_t<{}> Argument{index}{{}}; StandInVisit(Archive, Argument{index}); ",
            parameter.cpp_type
        );
        arguments.push(format!("Argument{index}"));
    }
    let call = |suffix| format!("static_cast<T*>(Object)->{name}_{suffix}({})", arguments.join(", "));
    let validate = if specifiers.has("WithValidation") {
        format!("if (!{}) {{ return false; }}", call("Validate"))
    } else {
        String::new()
    };
    format!(
        "FStandInTypes::AddFunction(Type, \"{name}\", FUNC_Net | {}, [](UObject* Object, FStandInArchive& Archive) {{ {locals}{validate} {}; return true; }});\n",
        flags(&function.declaration, &table),
        call("Implementation"),
    )
}

/// Defines the functions whose bodies the header tool owns.
fn thunk_source(class: &str, function: &Function) -> String {
    let Declaration { name, specifiers, .. } = &function.declaration;
    let arguments: Vec<_> = function.parameters.iter().map(|parameter| parameter.name.as_str()).collect();
    let implementation = format!("{name}_Implementation({})", arguments.join(", "));
    let body = if function.is_rpc() {
        let sent: String = arguments.iter().map(|argument| format!(", {argument}")).collect();
        format!(
            "static const FName StandInName(\"{name}\"); if (StandInCallRemote(this, StandInName{sent})) {{ {implementation}; }}"
        )
    } else if specifiers.has("BlueprintNativeEvent") {
        format!("return {implementation};")
    } else if specifiers.has("BlueprintImplementableEvent") {
        format!("using Result = {}; return Result();", function.return_type)
    } else {
        return String::new();
    };
    format!("{} {class}::{name}{} {{ {body} }}\n", function.return_type, signature(function))
}
