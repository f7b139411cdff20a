//! The files that `cargo xtask generate` writes, and that are committed.

mod api;
mod bridge_stub;
mod c_abi;
mod cxx_bridge;
mod headers;
mod settings_class;
mod settings_page;

use std::fs;

use anyhow::{Context, Result};

use zopt_build::root;

const NOTICE: &str = "Written by `cargo xtask generate`. Do not edit.";

/// One generated file.
#[derive(Clone, Debug)]
pub struct File {
    /// Its path from the root of the repository.
    pub path: String,
    /// What it should hold.
    pub text: String,
}

impl File {
    fn new(path: &str, text: impl Into<String>) -> Self {
        Self { path: path.to_owned(), text: text.into() }
    }

    /// Whether the file in the repository holds this text, with either kind of line ending.
    pub fn is_current(&self) -> bool {
        fs::read_to_string(root().join(&self.path)).is_ok_and(|text| text.lines().eq(self.text.lines()))
    }

    /// Writes it into the repository.
    pub fn write(&self) -> Result<()> {
        let path = root().join(&self.path);
        (path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, &self.text)))
            .with_context(|| format!("writing {}", path.display()))
    }
}

/// Every generated file, as the sources now say it should be.
pub fn files() -> Result<Vec<File>> {
    let api = api::Api::read()?;
    let (c_abi, cxx_bridge) = (c_abi::functions(&api), cxx_bridge::module(&api));
    let modules = "pub(crate) mod c_abi;\n#[cfg(feature = \"cxx\")]\nmod cxx_bridge;\npub(crate) mod objects;\n";
    let mut files =
        vec![headers::c_header(&api, &c_abi)?, File::new("docs/reference/settings.md", settings_page::page())];
    files.extend(headers::cxx_files(&api, &cxx_bridge)?);
    files.extend(settings_class::files()?);
    for (name, text) in
        [("mod", modules), ("objects", &c_abi::objects(&api)), ("c_abi", &c_abi), ("cxx_bridge", &cxx_bridge)]
    {
        files.push(File::new(&format!("rust/ffi/generated/{name}.rs"), format!("//! {NOTICE}\n\n{text}")));
    }
    Ok(files)
}
