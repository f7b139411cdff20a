//! Rules for `UPROPERTY`.

use super::Lint;
use super::cpp_type::{is_container, needs_initializer, words};
use crate::header::{Access, Kind, Property, Type};

const EDITOR_SPECIFIERS: [&str; 6] = [
    "EditAnywhere",
    "EditDefaultsOnly",
    "EditInstanceOnly",
    "VisibleAnywhere",
    "VisibleDefaultsOnly",
    "VisibleInstanceOnly",
];

impl<'a> Lint<'a> {
    pub(super) fn check_property(&mut self, owner: &'a Type, property: &Property) {
        let (at, cpp_type) = (&property.declaration, property.cpp_type.as_str());
        let has = |key| at.specifiers.has(key);
        let is_in_blueprints = has("BlueprintReadOnly") || has("BlueprintReadWrite");
        self.check_conditions(at, "WITH_EDITORONLY_DATA");
        self.check_cpp_type(at, cpp_type, is_in_blueprints);
        self.forbid(cpp_type.contains(['*', '&']), at, "a member needs TObjectPtr, not a pointer or a reference");
        let is_bad_array = is_in_blueprints || cpp_type == "bool" || is_container(cpp_type);
        self.forbid(property.is_fixed_array && is_bad_array, at, "this cannot be a fixed array");
        let is_unset = property.initializer.is_none() && owner.constructors.is_empty() && needs_initializer(cpp_type);
        self.forbid(owner.kind == Kind::Struct && is_unset, at, "a struct's property needs an initializer");
        let inherited = self.subject.lineage(owner).flat_map(|found| &found.properties);
        let is_repeated = inherited.filter(|other| other.declaration.name.eq_ignore_ascii_case(&at.name)).count() > 1;
        self.forbid(is_repeated, at, "the class or a base has another property of this name");

        let is_private = property.access == Access::Private && !at.specifiers.has_meta("AllowPrivateAccess");
        self.forbid(is_in_blueprints && is_private, at, "Blueprints need AllowPrivateAccess for a private member");
        let editor_specifiers = EDITOR_SPECIFIERS.into_iter().filter(|key| has(key)).count();
        self.forbid(editor_specifiers > 1, at, "only one Edit or Visible specifier is allowed");
        let is_exposed = is_in_blueprints || editor_specifiers > 0;
        self.forbid(is_exposed && !has("Category"), at, "an exposed property needs a Category");
        self.forbid(
            has("Category") && !is_exposed && !has("BlueprintAssignable"),
            at,
            "a Category needs an exposed property",
        );
        let is_event = || {
            self.subject
                .has_code(&format!(r"DECLARE_DYNAMIC_MULTICAST\w*\(\s*{}\b", words(cpp_type).collect::<String>()))
        };
        self.forbid(
            has("BlueprintAssignable") && !is_event(),
            at,
            "BlueprintAssignable needs a dynamic multicast delegate",
        );

        if has("Config") {
            self.forbid(cpp_type.starts_with("TObjectPtr"), at, "an object pointer cannot be Config");
            let has_file = self.subject.lineage(owner).any(|found| found.declaration.specifiers.has("Config"));
            self.forbid(owner.kind == Kind::Class && !has_file, at, "its class needs Config = a file");
        }
        if has("Replicated") || has("ReplicatedUsing") {
            self.check_replication(owner, property);
        }
    }

    fn check_replication(&mut self, owner: &'a Type, property: &Property) {
        let at = &property.declaration;
        self.forbid(owner.kind == Kind::Struct, at, "a struct's members are not marked Replicated");
        self.forbid(self.holds_map_or_set(&property.cpp_type), at, "a TMap or TSet cannot be sent");
        let registration = format!(
            r"(DOREPLIFETIME|DISABLE_REPLICATED)\w*\(\s*({}|ThisClass),\s*{}\b",
            owner.declaration.name, at.name
        );
        self.forbid(!self.subject.has_code(&registration), at, "it is not in GetLifetimeReplicatedProps");
        if let Some(name) = at.specifiers.value("ReplicatedUsing") {
            let mut functions = self.subject.lineage(owner).flat_map(|found| &found.functions);
            let fits =
                functions.any(|it| it.declaration.name == name && it.return_type == "void" && it.parameters.len() <= 1);
            self.forbid(!fits, at, "ReplicatedUsing must name a void UFUNCTION that takes nothing or the old value");
        }
    }
}
