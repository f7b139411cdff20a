//! Rules for `UFUNCTION`.

use super::cpp_type::{is_container, words};
use super::{Lint, pattern};
use crate::header::{Function, Parameter, Type};

const BLUEPRINT_SPECIFIERS: [&str; 4] =
    ["BlueprintCallable", "BlueprintPure", "BlueprintNativeEvent", "BlueprintImplementableEvent"];
/// The default arguments that the header tool can read.
const SIMPLE_DEFAULT: &str =
    r#"^(-?[\d.]+f?|true|false|nullptr|NAME_None|TEXT\(".*"\)|".*"|E\w+::\w+|F\w+::\w+|F\w+\([-\d., f]*\))$"#;

impl<'a> Lint<'a> {
    pub(super) fn check_function(&mut self, owner: &'a Type, function: &Function) {
        let at = &function.declaration;
        let has = |key| at.specifiers.has(key);
        let is_in_blueprints = BLUEPRINT_SPECIFIERS.into_iter().any(has);
        self.check_conditions(at, "WITH_EDITOR");
        let returns = function.return_type != "void";
        if returns {
            self.check_cpp_type(at, &function.return_type, is_in_blueprints);
        }
        function.parameters.iter().for_each(|parameter| self.check_parameter(owner, function, parameter));

        let is_callable = has("BlueprintCallable") || has("BlueprintPure");
        self.forbid(is_callable && !has("Category"), at, "a function for Blueprints needs a Category");
        let has_output = returns || function.parameters.iter().any(is_output);
        self.forbid(
            has("BlueprintPure") && at.specifiers.value("BlueprintPure").is_none() && !has_output,
            at,
            "BlueprintPure needs an output",
        );
        let inherited = self.subject.lineage(owner).flat_map(|found| &found.functions);
        let is_repeated = inherited.filter(|other| other.declaration.name.eq_ignore_ascii_case(&at.name)).count() > 1;
        self.forbid(is_repeated, at, "a UFUNCTION cannot be overloaded, and an override does not repeat the macro");

        let is_event = has("BlueprintNativeEvent") || has("BlueprintImplementableEvent");
        self.forbid(
            is_event && (function.is_virtual || function.is_static),
            at,
            "a Blueprint event cannot be virtual or static",
        );
        let has_body = || self.subject.has_code(&format!(r"(?m)^\w.* {}::{}\(", owner.declaration.name, at.name));
        self.forbid(
            (is_event || function.is_rpc()) && has_body(),
            at,
            "the header tool writes this body, so define _Implementation",
        );
        if function.is_rpc() {
            self.forbid(has("Reliable") == has("Unreliable"), at, "an RPC is either Reliable or Unreliable");
            self.forbid(returns || function.is_static, at, "an RPC returns void and is not static");
        }
    }

    fn check_parameter(&mut self, owner: &'a Type, function: &Function, parameter: &Parameter) {
        let (at, Parameter { name, cpp_type, default }) = (&function.declaration, parameter);
        let is_in_blueprints = BLUEPRINT_SPECIFIERS.iter().any(|key| at.specifiers.has(key));
        self.check_cpp_type(at, cpp_type, is_in_blueprints);
        self.forbid(
            words(cpp_type).any(|word| word == "TObjectPtr"),
            at,
            "a parameter is a raw pointer, not a TObjectPtr",
        );
        let mut properties = self.subject.lineage(owner).flat_map(|found| &found.properties);
        let is_taken =
            !function.is_static && properties.any(|property| property.declaration.name.eq_ignore_ascii_case(name));
        let is_self = is_in_blueprints && name.eq_ignore_ascii_case("Self");
        self.forbid(is_taken || is_self, at, format_args!("the parameter name {name} is taken"));
        let is_complex = default.as_ref().is_some_and(|value| !pattern(SIMPLE_DEFAULT).is_match(value));
        self.forbid(is_complex, at, format_args!("the default of {name} must be a simple literal"));
        if function.is_rpc() {
            let is_copied = (is_container(cpp_type) || cpp_type.ends_with("FString")) && !cpp_type.ends_with('&');
            self.forbid(
                is_output(parameter) || is_copied,
                at,
                format_args!("an RPC must take {name} by const reference"),
            );
            self.forbid(self.holds_map_or_set(cpp_type), at, "a TMap or TSet cannot be sent");
        }
    }
}

fn is_output(parameter: &Parameter) -> bool {
    parameter.cpp_type.ends_with('&') && !parameter.cpp_type.starts_with("const ")
}
