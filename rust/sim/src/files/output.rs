//! Output files, which take their name only once they are complete.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use tempfile::TempPath;

use super::is_standard_stream;

/// Where `path` leads, through any links, whether or not the file exists yet.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    let path = path::absolute(path)?;
    match (path.canonicalize(), path.parent(), path.file_name()) {
        (Err(_), Some(folder), Some(name)) => Ok(folder.canonicalize()?.join(name)),
        (resolved, ..) => resolved,
    }
}

/// A device or a pipe is written as it is: renaming over it would destroy it.
fn is_special(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| !metadata.is_file())
}

/// Refuses a command line on which one file would be written over another.
pub fn check_distinct<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Result<()> {
    let mut seen = Vec::new();
    for path in paths.into_iter().filter(|path| !is_special(path) && !is_standard_stream(path)) {
        let resolved = resolve(path).with_context(|| path.display().to_string())?;
        ensure!(!seen.contains(&resolved), "{} is named twice, and would be overwritten", path.display());
        seen.push(resolved);
    }
    Ok(())
}

enum Encoder {
    Plain(File),
    Gzip(GzEncoder<File>),
    Standard(io::Stdout),
}

/// A file, compressed if its name ends in `.gz`. Dropped unfinished, it leaves an older file as it was.
pub(crate) struct OutputFile {
    encoder: Encoder,
    path: PathBuf,
    draft: Option<TempPath>,
}

impl OutputFile {
    /// `-` is standard output.
    pub(crate) fn create(path: &Path) -> Result<Self> {
        if is_standard_stream(path) {
            return Ok(Self { encoder: Encoder::Standard(io::stdout()), path: path.to_owned(), draft: None });
        }
        let (file, draft) = Self::open(path).with_context(|| cannot_write(path))?;
        let encoder = match path.extension() {
            Some(ending) if ending.eq_ignore_ascii_case("gz") => {
                Encoder::Gzip(GzEncoder::new(file, Compression::default()))
            }
            _ => Encoder::Plain(file),
        };
        Ok(Self { encoder, path: path.to_owned(), draft })
    }

    fn open(path: &Path) -> io::Result<(File, Option<TempPath>)> {
        if is_special(path) {
            return Ok((File::create(path)?, None));
        }
        let target = resolve(path)?;
        let folder = target.parent().unwrap_or(&target);
        let draft = tempfile::Builder::new().prefix(".zopt-").make_in(folder, |path| File::create_new(path))?;
        if let Ok(older) = fs::metadata(&target) {
            draft.as_file().set_permissions(older.permissions())?;
        }
        let (file, draft) = draft.into_parts();
        Ok((file, Some(draft)))
    }

    fn writer(&mut self) -> &mut dyn Write {
        match &mut self.encoder {
            Encoder::Plain(file) => file,
            Encoder::Gzip(encoder) => encoder,
            Encoder::Standard(output) => output,
        }
    }

    /// Writes the last bytes, and gives the file its name.
    pub(crate) fn finish(mut self, bytes: &[u8]) -> Result<()> {
        self.write_all(bytes).with_context(|| cannot_write(&self.path))?;
        let finish = || -> io::Result<()> {
            let file = match self.encoder {
                Encoder::Plain(file) => file,
                Encoder::Gzip(encoder) => encoder.finish()?,
                Encoder::Standard(mut output) => return output.flush(),
            };
            if let Some(draft) = self.draft {
                file.sync_all()?;
                drop(file);
                draft.persist(resolve(&self.path)?)?;
            }
            Ok(())
        };
        finish().with_context(|| cannot_write(&self.path))
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

/// An [`OutputFile`] of rows.
pub(crate) struct CsvFile {
    writer: csv::Writer<OutputFile>,
    path: PathBuf,
}

impl CsvFile {
    pub(crate) fn create(path: &Path, header: &[&str]) -> Result<Self> {
        let output = OutputFile::create(path)?;
        let writer = csv::WriterBuilder::new().has_headers(false).buffer_capacity(1 << 16).from_writer(output);
        let mut file = Self { writer, path: path.to_owned() };
        file.write(header)?;
        Ok(file)
    }

    pub(crate) fn write(&mut self, row: impl serde::Serialize) -> Result<()> {
        // The cause is unwrapped, so that the command can tell a closed pipe from a full disk.
        let cause = |error: csv::Error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        };
        self.writer.serialize(row).map_err(cause).with_context(|| cannot_write(&self.path))
    }

    pub(crate) fn finish(self) -> Result<()> {
        let output = self.writer.into_inner().map_err(csv::IntoInnerError::into_error);
        output.with_context(|| cannot_write(&self.path))?.finish(&[])
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Puts an apostrophe before an id that a spreadsheet would run as a formula.
///
/// An id that already looks escaped gets one too, so that removing it always gives the id back.
pub(crate) fn as_text(id: &str) -> Cow<'_, str> {
    let bare = id.trim_start_matches('\'');
    let is_formula = bare.starts_with(['=', '+', '-', '@']) && !bare.parse().is_ok_and(f64::is_finite);
    if is_formula { format!("'{id}").into() } else { id.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_formulas_are_escaped_and_no_two_ids_become_one() {
        let written = ["z1", "-7", "'tis", "=1+1", "'=1+1", "@a", "-a"].map(as_text);
        assert_eq!(written, ["z1", "-7", "'tis", "'=1+1", "''=1+1", "'@a", "'-a"]);
    }
}
