//! Links and codes. Those that carry ISS text, or JSON packed by lz-string in base64, are read, and
//! others are refused by name. None is ever opened.

use super::Error;

/// How `{"` begins, once packed.
const PACKED_OBJECT: &str = "N4I";

/// The most characters of packed data. What they unpack to can grow as their square: these give at
/// most 30 million characters, and an honest puzzle's some 100,000.
const MOST_PACKED: usize = 16 << 10;

const MOST_UNPACKED: usize = 1 << 20;

/// The sites whose links are puzzles, whether or not they carry them.
const SITES: [&str; 4] =
    ["sigh.github.io", "f-puzzles.com", "sudokupad.app", "crackingthecryptic.com"];

/// Other formats, by a part of their links or the start of their codes.
const FOREIGN: &[(&str, &str)] = &[
    ("sudokumaker.app", "SudokuMaker"),
    ("lisudoku.xyz", "lisudoku"),
    ("penpa", "Penpa+"),
    ("sudoku.coach", "Sudoku Coach"),
    ("SCv7_", "Sudoku Coach"),
    ("puzz.link", "puzz.link"),
    ("pzv.jp", "puzz.link"),
];

/// So long a run of an address is data, and no page's name.
const LEAST_DATA: usize = 60;

pub(crate) fn is_address(text: &str) -> bool {
    ["https://", "http://"].iter().any(|scheme| text.starts_with(scheme)) && !text.contains(' ')
}

/// Whether a text is a link or a code that stands for a puzzle. One with the cells in plain sight is
/// not, since those read as any others do.
pub(crate) fn is_link(text: &str) -> bool {
    let is_code = |start: &str| text.starts_with(start) && text.len() > start.len() + 8;
    let is_bare = || {
        packed(text).is_some() && !text.contains(':') && text.contains(char::is_lowercase)
            || FOREIGN.iter().any(|&(start, _)| start.contains(char::is_numeric) && is_code(start))
    };
    let is_remote = || {
        let is_cell = |byte: &u8| byte.is_ascii_digit() || b"._-".contains(byte);
        let data = text.split(['?', '=', '&', '#']).skip(1).chain(text.rsplit('/').take(1));
        let mut data = data.filter(|piece| piece.len() >= LEAST_DATA).peekable();
        let has_data = data.peek().is_some() && is_address(text);
        let is_plain = data.any(|piece| piece.as_bytes().iter().all(is_cell));
        let is_known = host(text).contains('.') && foreign(text).is_some() && !text.ends_with('/');
        SITES.iter().any(|site| host(text).ends_with(site)) || (is_known || has_data) && !is_plain
    };
    (is_bare() || text.contains('/') && is_remote()) && !text.contains(['\t', ',', ';', '"', ' '])
}

fn host(link: &str) -> &str {
    link.split_once("://").map_or(link, |(_, rest)| rest).split('/').next().unwrap_or_default()
}

fn foreign(link: &str) -> Option<&'static str> {
    let head = link.get(..100).unwrap_or(link);
    FOREIGN.iter().find(|(part, _)| head.contains(part)).map(|&(_, name)| name)
}

/// The JSON in a link.
pub(super) fn unpack(link: &str) -> Result<String, Error> {
    let packed = packed(link).ok_or_else(|| match foreign(link) {
        Some(name) => Error::Foreign(name.into()),
        None if SITES.iter().any(|site| host(link).ends_with(site)) => Error::ShortLink,
        None => Error::Foreign(format!("{:.60}", host(link).escape_debug().to_string())),
    })?;
    decompress(packed)
}

#[cfg(not(feature = "json"))]
fn decompress(_: &str) -> Result<String, Error> {
    Err(Error::NeedsJson)
}

#[cfg(feature = "json")]
fn decompress(packed: &str) -> Result<String, Error> {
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

/// What follows SudokuPad's `scl`, or its older `ctc`. Its keys may be bare, so only the `{` is sure.
pub(super) fn scl(link: &str) -> Option<&str> {
    let start = link.find("N4")?;
    let before = link[..start].strip_suffix("scl").or(link[..start].strip_suffix("ctc"))?;
    link[start..]
        .split(['&', '?', '#'])
        .next()
        .filter(|_| before.is_empty() || before.ends_with(['/', '=']))
}

/// The packed data in a link, or the whole of bare data.
fn packed(link: &str) -> Option<&str> {
    scl(link).or_else(|| fpuzzles(link))
}

/// What follows f-puzzles' `load=` or SudokuPad's `fpuzzles`.
fn fpuzzles(link: &str) -> Option<&str> {
    let start = link.find(PACKED_OBJECT)?;
    let (before, data) = link.split_at(start);
    let is_marked = ["load=", "fpuzzles", "fpuz"].iter().any(|mark| before.ends_with(mark));
    data.split(['&', '?', '#']).next().filter(|_| is_marked || before.is_empty())
}
