//! Compression and character encodings, known by an input's first bytes.

use std::io::{self, Read};

use encoding_rs::{Decoder, Encoding, UTF_16BE, UTF_16LE};
use flate2::read::MultiGzDecoder;

pub(super) type Bytes = Box<dyn Read + Send>;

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

/// Wraps an input so that it yields text in which ASCII is ASCII, with no byte-order mark.
pub(super) fn text(mut input: Bytes) -> io::Result<Bytes> {
    let mut start = first_bytes(&mut input)?;
    if start.starts_with(b"\x1f\x8b") {
        input = Box::new(Gunzip(MultiGzDecoder::new(io::Cursor::new(start).chain(input))));
        start = first_bytes(&mut input)?;
    }
    if let Some((_, what)) = FOREIGN.iter().find(|(magic, _)| start.starts_with(magic)) {
        let message = format!("the input is binary, not puzzle text: it is {what}");
        return Err(io::Error::new(io::ErrorKind::InvalidData, message));
    }
    let wide = match start[..] {
        [0xff, 0xfe, ..] | [b'\t'..=b'~', 0, b'\t'..=b'~', 0] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, b'\t'..=b'~', 0, b'\t'..=b'~'] => Some(UTF_16BE),
        _ => None,
    };
    let start = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&start).to_vec();
    let input = Box::new(io::Cursor::new(start).chain(input));
    Ok(match wide {
        Some(encoding) => Box::new(Transcoder::new(input, encoding)),
        None => input,
    })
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

/// A gzip decoder whose errors say what they are about.
struct Gunzip<R>(MultiGzDecoder<R>);

impl<R: Read> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| match error.kind() {
            kind @ io::ErrorKind::UnexpectedEof => {
                io::Error::new(kind, "the gzip stream is truncated")
            }
            kind @ io::ErrorKind::InvalidInput => {
                io::Error::new(kind, format!("the gzip stream is damaged: {error}"))
            }
            _ => error,
        })
    }
}

/// Turns text in another encoding into UTF-8.
struct Transcoder {
    input: Bytes,
    /// Absent once the input has ended.
    decoder: Option<Decoder>,
    decoded: io::Cursor<String>,
}

impl Transcoder {
    fn new(input: Bytes, encoding: &'static Encoding) -> Self {
        Self { input, decoder: Some(encoding.new_decoder()), decoded: io::Cursor::default() }
    }
}

impl Read for Transcoder {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.decoded.read(buffer)?;
            let (0, Some(decoder)) = (length, &mut self.decoder) else { return Ok(length) };
            let length = self.input.read(buffer)?;
            // Two bytes never become more than three, and a few may be held over.
            let mut text = String::with_capacity(2 * length + 16);
            let _ = decoder.decode_to_string(&buffer[..length], &mut text, length == 0);
            self.decoded = io::Cursor::new(text);
            if length == 0 {
                self.decoder = None;
            }
        }
    }
}
