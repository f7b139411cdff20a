//! Reads a TOML text as a flat list of keys and values.

use toml::de::{DeTable, DeValue};

use super::field::Given;
use crate::Error;

/// One `key = value`.
pub(super) struct Assignment<'a> {
    /// With the names of the tables around it, as in `graph.policy`.
    pub(super) key: String,
    pub(super) value: Given<'a>,
    /// The value as it was written, for messages.
    pub(super) written: &'a str,
    /// Where the value starts in the text, in bytes.
    offset: usize,
}

/// Gives `take` each assignment in the order of the text, until it refuses one. The error then names that line.
pub(super) fn read(text: &str, mut take: impl FnMut(&Assignment<'_>) -> Result<(), String>) -> Result<(), Error> {
    let refusal = |offset: Option<usize>, cause: String| Error::InvalidSettings {
        line: offset.map(|offset| text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1),
        cause,
    };
    let table = DeTable::parse(text)
        .map_err(|error| refusal(error.span().map(|span| span.start), error.message().to_owned()))?;
    let mut assignments = Vec::new();
    flatten(table.get_ref(), "", text, &mut assignments);
    assignments.sort_by_key(|assignment| assignment.offset);
    for (index, assignment @ Assignment { key, offset, .. }) in assignments.iter().enumerate() {
        // TOML refuses a repeated key itself, but ours also match in any case.
        if assignments[..index].iter().any(|earlier| earlier.key.eq_ignore_ascii_case(key)) {
            return Err(refusal(Some(*offset), format!("{key} is set twice")));
        }
        take(assignment).map_err(|cause| refusal(Some(*offset), cause))?;
    }
    Ok(())
}

fn flatten<'a>(table: &'a DeTable<'_>, prefix: &str, text: &'a str, assignments: &mut Vec<Assignment<'a>>) {
    for (name, spanned) in table {
        let (key, source) = (format!("{prefix}{}", name.get_ref()), text.get(spanned.span()).unwrap_or_default());
        let number = |number: Option<f64>| (number.map_or(Given::Text(source), Given::Number), source);
        let (value, written) = match spanned.get_ref() {
            DeValue::Table(inner) => {
                flatten(inner, &format!("{key}."), text, assignments);
                continue;
            }
            DeValue::String(string) => (Given::parse(string), &**string),
            DeValue::Boolean(is_on) => (Given::Switch(*is_on), source),
            DeValue::Float(float) => number(float.as_str().parse().ok()),
            DeValue::Integer(integer) => {
                number(i64::from_str_radix(integer.as_str(), integer.radix()).ok().map(|whole| whole as f64))
            }
            DeValue::Array(_) | DeValue::Datetime(_) => (Given::Text(source), source),
        };
        assignments.push(Assignment { key, value, written, offset: spanned.span().start });
    }
}
