//! Undoing typography.

use std::borrow::Cow;

use crate::text::decode;

/// The [`plain`] text of some bytes, without the Ctrl-Z that ends a DOS file.
pub(crate) fn to_ascii(raw: &[u8]) -> Cow<'_, str> {
    plain(decode(raw.strip_suffix(b"\x1a").unwrap_or(raw)))
}

/// Text with what web pages, word processors and drawn frames put in place of ASCII undone.
pub(crate) fn plain(text: Cow<str>) -> Cow<str> {
    if text.is_ascii() {
        return text;
    }
    let mut plain = String::with_capacity(text.len());
    for symbol in text.chars() {
        match symbol {
            '…' => plain.push_str("..."),
            '·' | '•' | '∙' | '⋅' | '・' | '□' | '◻' | '⬜' => plain.push('.'),
            '‘' | '’' | '‚' | '“' | '”' | '„' | '«' | '»' => plain.push('"'),
            '‐'..='―' | '−' => plain.push('-'),
            '×' => plain.push('x'),
            '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦' => {
                plain.push('|')
            }
            '─'..='╿' => plain.push('='),
            '！'..='～' => plain.push(char::from((u32::from(symbol) - 0xfee0) as u8)),
            '\u{feff}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => {}
            _ if !symbol.is_ascii() && symbol.is_whitespace() => plain.push(' '),
            _ => plain.push(symbol),
        }
    }
    plain.into()
}
