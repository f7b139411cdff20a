//! Numbers with a decimal point or a decimal comma.

use anyhow::{Result, bail};

use crate::files::quoted;

/// What a file has shown of one mark, the point or the comma.
#[derive(Default)]
struct Evidence {
    /// It has stood where only a decimal mark can.
    is_decimal: bool,
    /// The first number, with its line, in which it could also separate thousands.
    doubt: Option<(u64, String)>,
}

/// Reads numbers, and keeps what is needed to tell whether `1,234` and `1.234` were read as they were meant.
#[derive(Default)]
pub(super) struct Numbers {
    point: Evidence,
    comma: Evidence,
}

impl Numbers {
    /// The finite number that `text` spells, taking either mark as the decimal one.
    pub(super) fn read(&mut self, text: &str, line: u64) -> Option<f64> {
        let value = text.parse().or_else(|_| text.replace(',', ".").replace('\u{2212}', "-").parse()).ok();
        if let Some(mark) = text.bytes().find(|byte| matches!(byte, b'.' | b',')) {
            let evidence = if mark == b'.' { &mut self.point } else { &mut self.comma };
            if could_be_thousands(text) {
                evidence.doubt.get_or_insert_with(|| (line, text.to_owned()));
            } else {
                evidence.is_decimal = true;
            }
        }
        value.filter(|value: &f64| value.is_finite())
    }

    /// Refuses a file whose other numbers do not settle a doubtful one.
    pub(super) fn check_unambiguous(&self) -> Result<()> {
        let doubtful_comma = self.comma.doubt.as_ref().filter(|_| !self.comma.is_decimal || self.point.is_decimal);
        let doubtful_point = self.point.doubt.as_ref().filter(|_| self.comma.is_decimal);
        if let Some((line, text)) = doubtful_comma.or(doubtful_point) {
            bail!(
                "line {line}: {} is ambiguous, as its mark could separate thousands or decimals; write numbers with a \
                 decimal point and no thousands separator",
                quoted(text)
            );
        }
        Ok(())
    }
}

pub(super) fn could_be_thousands(text: &str) -> bool {
    let digits = text.trim_start_matches(['-', '+', '\u{2212}']).as_bytes();
    match digits {
        [b'1'..=b'9', more @ .., b'.' | b',', a, b, c] => {
            more.len() <= 2 && more.iter().chain([a, b, c]).all(u8::is_ascii_digit)
        }
        _ => false,
    }
}
