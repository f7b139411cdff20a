//! The rules that Unreal's header tool and build tool enforce, and a plain compiler does not.

mod cpp_type;
mod functions;
mod properties;
mod sources;
mod types;

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use regex_lite::Regex;
use walkdir::WalkDir;

use crate::header::{self, Declaration, Header, Type};

/// One C++ file.
#[derive(Debug)]
pub struct Source {
    path: PathBuf,
    /// The text, with its comments blanked.
    code: String,
    header: Header,
}

impl Source {
    /// Reads the reflected declarations in a file's text.
    ///
    /// # Errors
    /// Names the file and line of a declaration that cannot be read.
    pub fn new(path: &Path, text: &str) -> Result<Self> {
        let header = header::parse(text).with_context(|| path.display().to_string())?;
        let blank = |found: &regex_lite::Captures| match &found[0] {
            string if string.starts_with('"') => string.to_owned(),
            comment => "\n".repeat(comment.matches('\n').count()),
        };
        let code = pattern(r#""(?:\\.|[^"\\\n])*"|//[^\n]*|/\*(?s:.*?)\*/"#).replace_all(text, blank).into_owned();
        Ok(Self { path: path.into(), code, header })
    }

    /// Reads every `.h` and `.cpp` file below `dir`.
    ///
    /// # Errors
    /// Names a file that cannot be read.
    pub fn read_all(dir: &Path) -> Result<Vec<Self>> {
        let entries = WalkDir::new(dir).sort_by_file_name().into_iter().collect::<Result<Vec<_>, _>>()?;
        let paths = entries.iter().map(walkdir::DirEntry::path);
        let paths = paths.filter(|path| path.extension().is_some_and(|found| found == "h" || found == "cpp"));
        paths.map(|path| Self::new(path, &fs::read_to_string(path)?)).collect()
    }

    fn stem(&self) -> &str {
        self.path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
    }

    fn is_header(&self) -> bool {
        self.path.extension().is_some_and(|found| found == "h")
    }

    fn is_public(&self) -> bool {
        self.path.iter().rfind(|part| *part == "Public" || *part == "Private").is_some_and(|part| part == "Public")
    }

    fn declarations(&self) -> impl Iterator<Item = &Declaration> {
        let types = self.header.types.iter().map(|it| &it.declaration);
        types.chain(self.header.enums.iter().map(|it| &it.declaration))
    }
}

/// A module and what surrounds it.
#[derive(Clone, Copy, Debug)]
pub struct Subject<'a> {
    /// The files to check.
    pub sources: &'a [Source],
    /// The headers of the engine, and of other modules that it uses.
    pub surroundings: &'a [&'a [Source]],
    /// The text of its Build.cs.
    pub build_rules: &'a str,
    /// What each reflected name must contain, so that no game has it already. Empty for a game's own module.
    pub name_mark: &'a str,
}

impl<'a> Subject<'a> {
    /// Returns each broken rule, as `path:line: name: rule`.
    pub fn faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        for source in self.sources {
            let mut lint = Lint { subject: *self, source, faults: &mut faults };
            lint.check_source();
            source.declarations().for_each(|declaration| lint.check_name(declaration));
            source.header.enums.iter().for_each(|reflected| lint.check_enum(reflected));
            for owner in &source.header.types {
                lint.check_type(owner);
                owner.properties.iter().for_each(|property| lint.check_property(owner, property));
                owner.functions.iter().for_each(|function| lint.check_function(owner, function));
            }
        }
        faults
    }

    fn everything(&self) -> impl Iterator<Item = &'a Source> + use<'a> {
        self.sources.iter().chain(self.surroundings.iter().copied().flatten())
    }

    fn find_type(&self, name: &str) -> Option<&'a Type> {
        self.everything().flat_map(|source| &source.header.types).find(|found| found.declaration.name == name)
    }

    /// A type and its bases, nearest first.
    fn lineage(self, start: &'a Type) -> impl Iterator<Item = &'a Type> {
        std::iter::successors(Some(start), move |derived| self.find_type(derived.base.as_deref()?))
    }

    fn has_code(&self, regex: &str) -> bool {
        let regex = pattern(regex);
        self.sources.iter().any(|source| regex.is_match(&source.code))
    }
}

/// The checking of one file.
struct Lint<'a> {
    subject: Subject<'a>,
    source: &'a Source,
    faults: &'a mut Vec<String>,
}

impl Lint<'_> {
    fn report(&mut self, line: usize, rule: impl Display) {
        self.faults.push(format!("{}:{line}: {rule}", self.source.path.display()));
    }

    fn forbid(&mut self, is_broken: bool, at: &Declaration, rule: impl Display) {
        if is_broken {
            self.report(at.line, format_args!("{}: {rule}", at.name));
        }
    }

    /// The header tool sees through only one condition for each kind of member.
    fn check_conditions(&mut self, at: &Declaration, allowed: &str) {
        self.forbid(at.conditions.iter().any(|it| it != allowed), at, "the header tool cannot see into this #if");
    }
}

fn pattern(regex: &str) -> Regex {
    Regex::new(regex).expect("the pattern is valid")
}
