//! Which C++ types can be reflected, shown to Blueprints and sent.

use super::{Lint, pattern};
use crate::header::{Declaration, Kind};

const BLUEPRINT_SCALARS: [&str; 6] = ["bool", "uint8", "int32", "int64", "float", "double"];
const OTHER_SCALARS: [&str; 5] = ["int8", "int16", "uint16", "uint32", "uint64"];
const CONTAINERS: [&str; 3] = ["TArray", "TMap", "TSet"];
const WRAPPERS: [&str; 6] =
    ["TObjectPtr", "TWeakObjectPtr", "TSoftObjectPtr", "TSoftClassPtr", "TSubclassOf", "TEnumAsByte"];
/// Engine types that look reflected and are not.
const PLAIN_ENGINE_TYPES: [&str; 4] = ["FObjectKey", "FDelegateHandle", "FStringView", "FWeakObjectPtr"];

/// The names in a type, outermost first.
pub(super) fn words(cpp_type: &str) -> impl Iterator<Item = &str> {
    let words = cpp_type.split(|it: char| !it.is_alphanumeric() && it != '_' && it != ':');
    words.filter(|word| !["", "const", "class", "struct", "enum", "mutable"].contains(word))
}

pub(super) fn is_container(cpp_type: &str) -> bool {
    words(cpp_type).next().is_some_and(|outer| CONTAINERS.contains(&outer))
}

/// Whether C++ leaves it without a value.
pub(super) fn needs_initializer(cpp_type: &str) -> bool {
    let is_scalar = BLUEPRINT_SCALARS.contains(&cpp_type) || OTHER_SCALARS.contains(&cpp_type);
    is_scalar || cpp_type.starts_with('E') || ["FVector", "FVector2D", "FRotator", "FQuat"].contains(&cpp_type)
}

impl Lint<'_> {
    pub(super) fn check_cpp_type(&mut self, at: &Declaration, cpp_type: &str, is_in_blueprints: bool) {
        let is_nested = words(cpp_type).filter(|word| CONTAINERS.contains(word)).count() > 1;
        self.forbid(is_nested, at, "containers cannot be nested");
        for word in words(cpp_type) {
            self.forbid(!self.is_reflected(word), at, format_args!("{word} cannot be reflected"));
            let is_struct_pointer = word.starts_with('F') && cpp_type.contains(&format!("{word}*"));
            self.forbid(is_struct_pointer, at, "a pointer to a struct cannot be reflected");
            self.forbid(is_in_blueprints && self.is_hidden(word), at, format_args!("Blueprints cannot show {word}"));
        }
    }

    /// Whether it holds, at any depth, a container that cannot be sent.
    pub(super) fn holds_map_or_set(&self, cpp_type: &str) -> bool {
        words(cpp_type).any(|word| {
            let found = self.subject.find_type(word).filter(|found| found.kind == Kind::Struct);
            let members = found.into_iter().flat_map(|found| &found.properties);
            let mut sent = members.filter(|member| !member.declaration.specifiers.has("NotReplicated"));
            word == "TMap" || word == "TSet" || sent.any(|member| self.holds_map_or_set(&member.cpp_type))
        })
    }

    fn is_reflected(&self, word: &str) -> bool {
        let known = [&BLUEPRINT_SCALARS[..], &OTHER_SCALARS, &CONTAINERS, &WRAPPERS];
        if known.iter().any(|names| names.contains(&word)) || self.own_declaration(word).is_some() {
            return true;
        }
        // The engine's types are taken on trust, unless this module defines the name without reflecting it.
        let plain = format!(
            r"\b(struct|class|enum)\s+(\w+_API\s+)?{word}\s*(final\s*)?[:{{]|\busing {word}\b|DECLARE_(MULTICAST_)?DELEGATE\w*\({word}\b"
        );
        pattern("^[UAFE][A-Z]").is_match(word) && !PLAIN_ENGINE_TYPES.contains(&word) && !self.subject.has_code(&plain)
    }

    fn is_hidden(&self, word: &str) -> bool {
        let is_value = word.starts_with(['F', 'E']);
        OTHER_SCALARS.contains(&word)
            || is_value && self.own_declaration(word).is_some_and(|it| !it.specifiers.has("BlueprintType"))
    }

    fn own_declaration(&self, name: &str) -> Option<&Declaration> {
        self.subject.sources.iter().flat_map(|source| source.declarations()).find(|found| found.name == name)
    }
}
