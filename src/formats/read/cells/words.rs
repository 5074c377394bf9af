//! Characters, and the words that they make.

use std::borrow::Cow;

use super::classic;

/// Text as its author meant it: UTF-8 where it is that, and otherwise Windows' Latin-1.
pub(crate) fn decode(raw: &[u8]) -> Cow<'_, str> {
    str::from_utf8(raw)
        .map_or_else(|_| encoding_rs::WINDOWS_1252.decode_without_bom_handling(raw).0, Cow::from)
}

/// Text with what web pages, word processors and drawn frames put in place of ASCII undone.
pub(crate) fn to_ascii(raw: &[u8]) -> Cow<'_, str> {
    // DOS ends a file with Ctrl-Z.
    let text = decode(raw.strip_suffix(b"\x1a").unwrap_or(raw));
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

/// Whether a character stands for an empty cell, in an alphabet that has no other use for it.
#[inline]
pub(crate) fn is_blank(byte: u8) -> bool {
    matches!(byte, b'.' | b'0' | b'_' | b'*' | b'-' | b'x' | b'X' | b'?')
}

/// Whether a character is a decimal digit or a blank.
#[inline]
pub(crate) fn is_cell(byte: u8) -> bool {
    byte.is_ascii_digit() || is_blank(byte)
}

/// Whether a character can only stand between cells or fields.
#[inline]
pub(crate) fn is_separator(byte: u8) -> bool {
    const TABLE: [bool; 256] = {
        let (mut table, mut rest) =
            ([false; 256], b" \t\n\r\x0c,;:|!\"'`()[]{}<>=/\\&#".as_slice());
        while let [separator, tail @ ..] = rest {
            (table[*separator as usize], rest) = (true, tail);
        }
        table
    };
    TABLE[usize::from(byte)]
}

/// The text without the separators at its ends.
pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(|symbol: char| symbol.is_ascii() && is_separator(symbol as u8))
}

/// The runs of characters between separators.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = &rest[rest.bytes().position(|byte| !is_separator(byte))?..];
        // Most of a typical line is a puzzle, which can be passed in one stride.
        let known = if classic::digits(rest.as_bytes(), b'.').is_some() { 81 } else { 0 };
        let length = rest.as_bytes()[known..].iter().position(|&byte| is_separator(byte));
        let word;
        (word, rest) = rest.split_at(length.map_or(rest.len(), |length| known + length));
        Some(word)
    })
}
