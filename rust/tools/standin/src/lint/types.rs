//! Rules for classes, structs and enumerations.

use super::Lint;
use crate::header::{Declaration, Enum, Kind, Type};

/// A zombie game is likely to have these already.
const TAKEN_NAMES: [&str; 7] =
    ["Zombie", "ZombieAIController", "ZombieCharacter", "ZombieLOD", "ZombieManager", "ZombieState", "ZombieType"];

impl Lint<'_> {
    pub(super) fn check_name(&mut self, at: &Declaration) {
        let (bare, mark) = (&at.name[1..], self.subject.name_mark);
        let all = self.subject.everything().flat_map(|source| source.declarations());
        let is_repeated = all.filter(|other| other.name[1..].eq_ignore_ascii_case(bare)).count() > 1;
        self.forbid(is_repeated, at, "another reflected type has this name, apart from its prefix");
        let is_taken = !bare.contains(mark) || TAKEN_NAMES.iter().any(|taken| taken.eq_ignore_ascii_case(bare));
        self.forbid(!mark.is_empty() && is_taken, at, "a game may already have this name");
        self.check_conditions(at, "WITH_EDITORONLY_DATA");
    }

    pub(super) fn check_enum(&mut self, reflected: &Enum) {
        let at = &reflected.declaration;
        self.forbid(!at.name.starts_with('E'), at, "its prefix must be E");
        let is_byte = reflected.is_scoped && reflected.underlying_type.as_deref() == Some("uint8");
        self.forbid(at.specifiers.has("BlueprintType") && !is_byte, at, "Blueprints need an enum class of uint8");
        let is_zero =
            |(index, (_, value)): (usize, &(String, Option<String>))| value.as_ref().map_or(index == 0, |it| it == "0");
        self.forbid(!reflected.values.iter().enumerate().any(is_zero), at, "it needs a value of zero");
    }

    pub(super) fn check_type(&mut self, reflected: &Type) {
        let (at, base) = (&reflected.declaration, reflected.base.as_deref().unwrap_or_default());
        let repeats_export = reflected.api_macro.is_some() && reflected.exports_members;
        self.forbid(repeats_export, at, "members of an exported type must not repeat its _API macro");
        if reflected.kind == Kind::Struct {
            self.forbid(!at.name.starts_with('F'), at, "its prefix must be F");
            self.forbid(!reflected.functions.is_empty(), at, "a struct cannot have a UFUNCTION");
            return;
        }
        let prefix = if base.starts_with('A') { 'A' } else { 'U' };
        self.forbid(!base.starts_with(prefix), at, "its first base must be a reflected class");
        self.forbid(!at.name.starts_with(prefix), at, format_args!("its prefix must be {prefix}"));
        let is_usable = |parameters: &String| {
            parameters.is_empty() || parameters.starts_with("const FObjectInitializer&") && !parameters.contains(',')
        };
        let constructors = &reflected.constructors;
        let is_unbuildable = !constructors.is_empty() && !constructors.iter().any(is_usable);
        self.forbid(is_unbuildable, at, "a constructor must take nothing, or an FObjectInitializer");
        if self.source.is_public() {
            let is_exported = reflected.api_macro.is_some() || at.specifiers.has("MinimalAPI");
            self.forbid(!is_exported, at, "a public class needs the module's _API macro");
            let is_hidden = base.ends_with("Component") && !at.specifiers.has_meta("BlueprintSpawnableComponent");
            let is_meant = ["Abstract", "Transient", "NotPlaceable"].iter().any(|key| at.specifiers.has(key));
            self.forbid(
                is_hidden && !is_meant,
                at,
                "a component needs BlueprintSpawnableComponent, or Abstract or Transient",
            );
        }
    }
}
