//! JSON Lines.

use super::Value;
use crate::formats::Symbols;

pub(super) fn append_object<'v>(
    fields: impl IntoIterator<Item = (&'v str, Value<'v>)>,
    symbols: &Symbols,
    out: &mut Vec<u8>,
) {
    out.push(b'{');
    let present = fields.into_iter().filter(|(_, value)| !matches!(value, Value::Absent));
    for (index, (name, value)) in present.enumerate() {
        if index > 0 {
            out.push(b',');
        }
        append_string(name, out);
        out.push(b':');
        value.append_json(symbols, out);
    }
    out.extend_from_slice(b"}\n");
}

impl Value<'_> {
    /// Appends it as a JSON value. One that is absent is `null`.
    pub fn append_json(self, symbols: &Symbols, out: &mut Vec<u8>) {
        match self {
            Self::Absent | Self::Null => out.extend_from_slice(b"null"),
            Self::Json(json) if serde_json::from_str::<serde_json::Value>(json).is_ok() => {
                // In well-formed JSON, a line end can only be white space between tokens.
                out.extend(json.bytes().filter(|byte| !matches!(byte, b'\n' | b'\r')));
            }
            Self::Text(text) | Self::Json(text) => append_string(text, out),
            Self::Bool(_)
            | Self::Number(_)
            | Self::Placement(..)
            | Self::Placements(_)
            | Self::Cells(_) => self.append(symbols, out),
            _ => {
                out.push(b'"');
                self.append(symbols, out);
                out.push(b'"');
            }
        }
    }
}

fn append_string(text: &str, out: &mut Vec<u8>) {
    serde_json::to_writer(out, text).expect("a string can always be written to memory");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_makes_one_line_of_json() {
        let fields = [
            ("a\"b", Value::Text("x\ny\\")),
            ("gone", Value::Absent),
            ("list", Value::Json("[1,\r\n 2.50]")),
            ("broken", Value::Json("[1,")),
            ("none", Value::Null),
            ("n", Value::Number(1230)),
        ];
        let mut out = Vec::new();
        append_object(fields, &Symbols::default(), &mut out);
        let expected = r#"{"a\"b":"x\ny\\","list":[1, 2.50],"broken":"[1,","none":null,"n":1230}"#;
        assert_eq!(String::from_utf8(out).unwrap(), format!("{expected}\n"));
    }
}
