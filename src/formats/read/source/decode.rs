//! How bytes become text: compression, encodings, and typography.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::GzDecoder;

pub(super) type Bytes = Box<dyn Read + Send>;

pub(crate) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Files that people mistake for ones that can be read, by their first bytes.
const FOREIGN: &[(&[u8], &str)] = &[
    (b"PK\x03\x04", "a zip archive or a workbook; unpack it, or save it as CSV"),
    (b"\xd0\xcf\x11\xe0", "an Office document; save it as CSV"),
    (b"\xfd7zX", "compressed with xz; unpack it first"),
    (b"\x28\xb5\x2f\xfd", "compressed with zstd; unpack it first"),
    (b"BZh9", "compressed with bzip2; unpack it first"),
    (b"PAR1", "a Parquet table; export it as CSV"),
    (b"\x93NUM", "a NumPy array; export it as text"),
    (b"%PDF", "a PDF document; copy the puzzles out as text"),
    (b"\xff\xfe\0\0", "in UTF-32; save it as UTF-8"),
];

/// Wraps an input so that it yields text in which ASCII is ASCII. A byte-order mark becomes UTF-8's.
pub(super) fn text(mut input: Bytes) -> io::Result<Bytes> {
    let mut start = first_bytes(&mut input)?;
    if start.starts_with(b"\x1f\x8b") {
        let packed = BufReader::with_capacity(1 << 15, io::Cursor::new(start).chain(input));
        input = Box::new(Gunzip(GzDecoder::new(Box::new(packed))));
        start = first_bytes(&mut input)?;
    }
    if let Some((_, what)) = FOREIGN.iter().find(|(magic, _)| start.starts_with(magic)) {
        let message = format!("the input is binary, not puzzle text: it is {what}");
        return Err(io::Error::new(ErrorKind::InvalidData, message));
    }
    let (encoding, mark) = match start[..] {
        [0xff, 0xfe, ..] => (UTF_16LE, BYTE_ORDER_MARK),
        [0xfe, 0xff, ..] => (UTF_16BE, BYTE_ORDER_MARK),
        [b'\t'..=b'~', 0, b'\t'..=b'~', 0] => (UTF_16LE, &[][..]),
        [0, b'\t'..=b'~', 0, b'\t'..=b'~'] => (UTF_16BE, &[][..]),
        _ => return Ok(Box::new(io::Cursor::new(start).chain(input))),
    };
    let input = io::Cursor::new(start).chain(input);
    Ok(Box::new(mark.chain(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(input))))
}

/// Four bytes, or fewer if they make a line, which must not be kept waiting.
fn first_bytes(input: &mut Bytes) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    while start.len() < 4 && !start.ends_with(b"\n") {
        if input.take(1).read_to_end(&mut start)? == 0 {
            // A terminal would wait again if it were read past its end.
            *input = Box::new(io::empty());
            break;
        }
    }
    Ok(start)
}

/// Unpacks one gzip member after another, passing over the zeros with which tapes and disks pad them.
struct Gunzip(GzDecoder<Box<dyn BufRead + Send>>);

impl Read for Gunzip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.0.read(buffer).map_err(|error| match error.kind() {
                kind @ ErrorKind::UnexpectedEof => {
                    io::Error::new(kind, "the gzip stream is truncated")
                }
                kind @ ErrorKind::InvalidInput => {
                    io::Error::new(kind, format!("the gzip stream is damaged: {error}"))
                }
                _ => error,
            })?;
            let rest = self.0.get_mut();
            if length > 0 || buffer.is_empty() || rest.fill_buf()?.is_empty() {
                return Ok(length);
            }
            match rest.fill_buf()?.iter().take_while(|&&byte| byte == 0).count() {
                0 => self.0 = GzDecoder::new(std::mem::replace(rest, Box::new(io::empty()))),
                zeros => rest.consume(zeros),
            }
        }
    }
}

/// Text as its author meant it: UTF-8 where it is that, and otherwise Windows' Latin-1. A record
/// keeps its bytes, so that it can be written out as it came.
pub(crate) fn decode(raw: &[u8]) -> Cow<'_, str> {
    str::from_utf8(raw).map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(raw).0, Cow::from)
}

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
