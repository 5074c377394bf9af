//! CSV rows that are safe to open in a spreadsheet.

use super::Value;
use crate::formats::Symbols;

pub(super) fn append_row<'v>(
    values: impl Iterator<Item = Value<'v>>,
    symbols: &Symbols,
    out: &mut Vec<u8>,
) {
    for (index, value) in values.enumerate() {
        if index > 0 {
            out.push(b',');
        }
        match value {
            Value::Text(text) | Value::Json(text) => append_text(text, out),
            Value::Rules(_)
            | Value::Puzzle(_)
            | Value::RuledCandidates(_)
            | Value::Placement(..)
            | Value::Placements(_)
            | Value::Cells(_) => {
                let mut text = Vec::new();
                value.append(symbols, &mut text);
                append_text(&String::from_utf8_lossy(&text), out);
            }
            _ => value.append(symbols, out),
        }
    }
    out.push(b'\n');
}

fn append_text(text: &str, out: &mut Vec<u8>) {
    // Spreadsheets also split at `;` and tabs, which would start a cell in the middle of a text.
    // A reader would trim a leading space.
    let needs_quotes = text.starts_with(' ')
        || text.bytes().any(|byte| matches!(byte, b',' | b'"' | b';' | ..b' '));
    if needs_quotes {
        out.push(b'"');
    }
    if is_formula(text) {
        out.push(b'\'');
    }
    if needs_quotes {
        out.extend_from_slice(text.replace('"', "\"\"").as_bytes());
        out.push(b'"');
    } else {
        out.extend_from_slice(text.as_bytes());
    }
}

/// Whether a spreadsheet might evaluate the text. A signed number is harmless, and stays a number.
fn is_formula(text: &str) -> bool {
    let is_number =
        || text.ends_with(|last: char| !last.is_alphabetic()) && text.parse::<f64>().is_ok();
    text.starts_with(['\t', '\r'])
        || text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(text: &str) -> String {
        let mut out = Vec::new();
        append_text(text, &mut out);
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn separators_quotes_and_line_ends_are_quoted() {
        assert_eq!(written("plain é"), "plain é");
        assert_eq!(written("a,b"), "\"a,b\"");
        assert_eq!(written("a;=b"), "\"a;=b\"");
        assert_eq!(written("6\" by\n6\""), "\"6\"\" by\n6\"\"\"");
    }

    #[test]
    fn formulas_become_text() {
        for formula in ["=1+1", "+A1", "-2+3", "@SUM(A1)", "-inf", "-"] {
            assert_eq!(written(formula), format!("'{formula}"));
        }
        assert_eq!(written(" =A1"), "\"' =A1\"");
        assert_eq!(written("\tx"), "\"'\tx\"");
        assert_eq!(written("=F(1,2)"), "\"'=F(1,2)\"");
    }

    #[test]
    fn numbers_stay_as_they_are() {
        for number in ["-1", "+2.50", "-1e-3", "007", "-.5"] {
            assert_eq!(written(number), number);
        }
    }
}
