//! Rules for whole files.

use super::{Lint, pattern};

/// Engine modules that a header can belong to, by how its path starts. The stand-in is one library, and cannot tell.
const MODULES: [(&str, &[&str]); 12] = [
    (
        "AIModule",
        &["AIController", "AISystem", "AITypes", "BehaviorTree/", "EnvironmentQuery/", "Navigation/", "Perception/"],
    ),
    ("AnimationBudgetAllocator", &["AnimationBudget", "IAnimationBudget", "SkeletalMeshComponentBudgeted"]),
    ("DeveloperSettings", &["Engine/DeveloperSettings"]),
    ("GameplayTags", &["GameplayTag"]),
    ("GameplayTasks", &["GameplayTask", "BehaviorTree/"]),
    ("Json", &["Dom/Json", "Serialization/Json"]),
    ("NavigationSystem", &["NavigationSystem", "NavigationInvoker", "NavigationData", "NavMesh/"]),
    ("Navmesh", &["Detour/"]),
    ("NetCore", &["Net/Core/", "Net/Serialization/"]),
    ("Projects", &["Interfaces/IPluginManager"]),
    ("ReplicationGraph", &["ReplicationGraph", "BasicReplicationGraph"]),
    ("SignificanceManager", &["SignificanceManager"]),
];

const FORBIDDEN_CODE: [(&str, &str); 4] = [
    (r"(?m)^using namespace\b", "a unity build would carry this `using namespace` into other files"),
    (r"\bnew\s+[UA][A-Z][a-z]\w*", "objects come from NewObject, never from new"),
    (r"\bT(Array|Map|Set)<[^;(]*std::(string|function)\b", "Unreal's containers move elements by copying bytes"),
    (r"\bStandIn", "only the stand-in has this name"),
];

impl Lint<'_> {
    pub(super) fn check_source(&mut self) {
        self.check_includes();
        self.check_bridge();
        let (source, code) = (self.source, &self.source.code);
        let is_twin = |other: &&super::Source| other.is_header() && other.stem().eq_ignore_ascii_case(source.stem());
        if source.is_header() && self.subject.everything().filter(is_twin).count() > 1 {
            self.report(1, "another header has this file name");
        }
        for (regex, rule) in FORBIDDEN_CODE {
            for found in pattern(regex).find_iter(code) {
                self.report(line_at(code, found.start()), rule);
            }
        }
        if code.rfind("#define LOCTEXT_NAMESPACE") > code.rfind("#undef LOCTEXT_NAMESPACE") {
            self.report(1, "LOCTEXT_NAMESPACE is still defined at the end");
        }
        for found in pattern(r"Add(?:Unique)?Dynamic\([^,]+,\s*&(\w+)::(\w+)").captures_iter(code) {
            let types = self.subject.everything().flat_map(|source| &source.header.types);
            let mut owners = types.filter(|it| &found[1] == "ThisClass" || it.declaration.name == found[1]);
            if !owners.any(|owner| owner.functions.iter().any(|it| it.declaration.name == found[2])) {
                self.report(1, format_args!("{}: a handler bound with AddDynamic must be a UFUNCTION", &found[2]));
            }
        }
    }

    fn check_includes(&mut self) {
        let source = self.source;
        let (includes, stem) = (&source.header.includes, source.stem());
        let is_reflected = source.declarations().next().is_some() || source.code.contains("DECLARE_DYNAMIC");
        if source.is_header() && !source.header.has_pragma_once {
            self.report(1, "a header needs #pragma once");
        }
        if is_reflected && !source.is_header() {
            self.report(1, "the header tool reads only headers");
        } else if is_reflected && includes.last() != Some(&format!("{stem}.generated.h")) {
            self.report(1, format_args!("the last include must be {stem}.generated.h"));
        }
        let has_header = self.subject.sources.iter().any(|other| other.is_header() && other.stem() == stem);
        let first_name = includes.first().and_then(|first| first.rsplit('/').next());
        if !source.is_header() && has_header && first_name != Some(&format!("{stem}.h")) {
            self.report(1, format_args!("the first include must be {stem}.h"));
        }

        let (list, needed) = if source.is_public() { ("Public", "a public") } else { ("", "a") };
        for (module, starts) in MODULES {
            let is_listed = || {
                pattern(&format!(r#"{list}DependencyModuleNames[^;]*"{module}""#)).is_match(self.subject.build_rules)
            };
            if includes.iter().any(|include| starts.iter().any(|start| include.starts_with(start))) && !is_listed() {
                self.report(1, format_args!("Build.cs needs {needed} dependency on {module}"));
            }
        }
    }

    fn check_bridge(&mut self) {
        let code = &self.source.code;
        for found in pattern(r#"#include "zopt(_bridge)?\.(h|cc)""#).find_iter(code) {
            let (before, line) = (&code[..found.start()], line_at(code, found.start()));
            if self.source.is_public() {
                self.report(line, "a game cannot see the bridge, so only private files may include it");
            }
            if before.rfind("THIRD_PARTY_INCLUDES_START") <= before.rfind("THIRD_PARTY_INCLUDES_END") {
                self.report(line, "include the bridge after THIRD_PARTY_INCLUDES_START");
            }
        }
    }
}

fn line_at(code: &str, offset: usize) -> usize {
    code[..offset].matches('\n').count() + 1
}
