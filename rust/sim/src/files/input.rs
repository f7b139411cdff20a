//! Turns a file into UTF-8, whatever its compression and byte-order mark.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;
use zopt_core::Settings;

use super::is_standard_stream;
use super::spool::Spool;
use super::typed::typed_toml;
use crate::limits;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// What messages call an input.
pub(crate) fn input_name(path: &Path) -> String {
    if is_standard_stream(path) { "standard input".to_owned() } else { path.display().to_string() }
}

fn decode(file: impl Read + 'static) -> io::Result<Box<dyn BufRead>> {
    let mut file = BufReader::new(file);
    let is_compressed = file.fill_buf()?.starts_with(&GZIP_MAGIC);
    let bytes: Box<dyn Read> = if is_compressed { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) };
    // Passing UTF-8 through keeps a bad byte an error, where decoding would hide it behind a replacement character.
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
    Ok(Box::new(BufReader::with_capacity(1 << 16, text)))
}

/// A file that can be read twice, even if it is a pipe.
pub(crate) enum Rereadable {
    File(File),
    Pipe(Spool),
}

impl Rereadable {
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        if is_standard_stream(path) {
            return Spool::new(io::stdin(), limits::PIPE_BYTES).map(Self::Pipe);
        }
        let file = File::open(path)?;
        if file.metadata()?.is_file() {
            Ok(Self::File(file))
        } else {
            Spool::new(file, limits::PIPE_BYTES).map(Self::Pipe)
        }
    }

    /// Its text from the start. Earlier readers must be finished with.
    pub(crate) fn text(&mut self) -> io::Result<Box<dyn BufRead>> {
        match self {
            Self::File(file) => file.rewind().and_then(|()| decode(file.try_clone()?)),
            Self::Pipe(spool) => decode(spool.restart()?),
        }
    }

    /// Fails if part of a pipe could not be kept, which a reader may have taken for a file that was cut short.
    pub(crate) fn check_whole(&self) -> io::Result<()> {
        match self {
            Self::File(_) => Ok(()),
            Self::Pipe(spool) => spool.check(),
        }
    }
}

/// Changes the settings that a TOML file names. `-` is standard input.
pub fn merge_settings(settings: &mut Settings, path: &Path) -> Result<()> {
    let mut read = || {
        let text = if is_standard_stream(path) { decode(io::stdin())? } else { decode(File::open(path)?)? };
        let mut bytes = Vec::new();
        text.take(limits::SETTINGS_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() <= limits::SETTINGS_BYTES, "too long: the limit is {} bytes", limits::SETTINGS_BYTES);
        let text = str::from_utf8(&bytes).map_err(|error| {
            let line = memchr::memchr_iter(b'\n', &bytes[..error.valid_up_to()]).count() + 1;
            anyhow!("line {line}: this is not UTF-8; save the file as UTF-8")
        })?;
        Ok(settings.merge_toml(&typed_toml(text))?)
    };
    read().with_context(|| input_name(path))
}

/// A user's text for a message: short, and with nothing that a terminal would obey.
pub(crate) fn quoted(text: &str) -> String {
    let start: String = text.chars().take(60).collect();
    format!("{start:?}{}", if start.len() < text.len() { "..." } else { "" })
}
