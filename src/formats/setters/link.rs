//! Links that carry f-puzzles JSON, packed by lz-string in base64. They are never opened.

use super::Error;

/// How `{"` begins, once packed.
const PACKED_OBJECT: &str = "N4I";

/// The most characters of packed data. What they unpack to can grow as their square: these give at
/// most 30 million characters, and an honest puzzle's some 100,000.
const MOST_PACKED: usize = 16 << 10;

const MOST_UNPACKED: usize = 1 << 20;

/// The sites whose links are puzzles, whether or not they carry them.
const SITES: [&str; 3] = ["f-puzzles.com", "sudokupad.app", "crackingthecryptic.com"];

pub(super) fn is_link(text: &str) -> bool {
    let is_bare = text.starts_with(PACKED_OBJECT) && text.contains(char::is_lowercase);
    let is_address = || {
        let address = text.strip_prefix("https://").or(text.strip_prefix("http://"));
        let host = address.unwrap_or(text).split_once('/').map_or("", |(host, _)| host);
        SITES.iter().any(|site| host.ends_with(site)) || address.is_some() && packed(text).is_some()
    };
    (is_bare || text.contains('/') && is_address()) && !text.contains(['\t', ',', ';', '"', ' '])
}

/// The JSON in a link.
pub(super) fn unpack(link: &str) -> Result<String, Error> {
    let packed = packed(link).ok_or(Error::ForeignLink)?;
    let escapes = [("%2B", "+"), ("%2F", "/"), ("%3D", "="), ("%20", "+")];
    let packed = escapes.iter().fold(packed.to_owned(), |text, (escape, symbol)| {
        text.replace(escape, symbol).replace(&escape.to_lowercase(), symbol)
    });
    if packed.len() > MOST_PACKED {
        return Err(Error::LargeLink);
    }
    // The decoder reads one character ahead, and links often lose their padding.
    let json = lz_str::decompress_from_base64(&(packed + "=")).ok_or(Error::DamagedLink)?;
    if json.len() > MOST_UNPACKED {
        return Err(Error::LargeLink);
    }
    Ok(String::from_utf16_lossy(&json))
}

/// What follows f-puzzles' `load=` or SudokuPad's `fpuzzles`, or the whole of bare data.
fn packed(link: &str) -> Option<&str> {
    let start = link.find(PACKED_OBJECT)?;
    let (before, data) = link.split_at(start);
    let is_marked = ["load=", "fpuzzles", "fpuz"].iter().any(|mark| before.ends_with(mark));
    data.split(['&', '?', '#']).next().filter(|_| is_marked || before.is_empty())
}
