//! Numbers with a decimal point or a decimal comma.

use anyhow::{Result, bail};

use crate::files::{could_be_thousands, quoted};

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
    /// The finite number that `text` spells, taking its last mark as the decimal one.
    pub(super) fn read(&mut self, text: &str, line: u64) -> Option<f64> {
        let mark = text.rfind(['.', ',']).map(|index| text.as_bytes()[index]);
        if let Some(mark) = mark {
            let evidence = if mark == b'.' { &mut self.point } else { &mut self.comma };
            if could_be_thousands(text) {
                evidence.doubt.get_or_insert_with(|| (line, text.to_owned()));
            } else {
                evidence.is_decimal = true;
            }
        }
        text.parse().ok().or_else(|| plainly(text)?.parse().ok()).filter(|value: &f64| value.is_finite())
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

/// Rewrites `1.234,5`, `1,234.5` and `1 234,5` as `1234.5`. Separators must stand between whole thousands.
fn plainly(text: &str) -> Option<String> {
    let text = text.replace('\u{2212}', "-");
    let (whole, fraction) = text.split_at(text.rfind(['.', ',']).unwrap_or(text.len()));
    let other_mark = if fraction.starts_with('.') { ',' } else { '.' };
    let groups: Vec<_> = whole.split([other_mark, ' ', '\u{a0}', '\u{202f}', '\'']).collect();
    let is_grouped = (1..=3).contains(&groups[0].trim_start_matches(['-', '+']).len())
        && groups[1..].iter().all(|group| group.len() == 3);
    (groups.len() == 1 || is_grouped).then(|| groups.concat() + &fraction.replace(',', "."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_read_only_where_its_marks_leave_no_doubt() {
        let read = |text| Numbers::default().read(text, 1);
        for text in ["-1234.5", "-1234,5", "-1,234.5", "-1.234,50", "\u{2212}1\u{a0}234,5", "-1,2345E3"] {
            assert_eq!(read(text), Some(-1234.5), "{text}");
        }
        for text in ["1,234,567", "1.2.3", "12,34.5", "1234,567.5", "1 2", ",123.5", "5cm", "inf"] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
