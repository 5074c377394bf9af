//! Compression and encodings.

use std::borrow::Cow;
use std::io::{self, ErrorKind, Read};
#[cfg(feature = "gzip")]
use std::io::{BufRead, BufReader};

#[cfg(feature = "encodings")]
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
#[cfg(feature = "encodings")]
use encoding_rs_io::DecodeReaderBytes;
#[cfg(feature = "gzip")]
use flate2::bufread::GzDecoder;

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
    (b"%PDF", "a PDF document; copy the text out of it"),
    (b"\xff\xfe\0\0", "in UTF-32; save it as UTF-8"),
    #[cfg(not(feature = "gzip"))]
    (b"\x1f\x8b", "compressed with gzip, which needs the `gzip` feature of dlxs"),
];

/// Unpacks gzip, and turns UTF-16 with a byte-order mark into UTF-8 with one. Other text passes as
/// it is, so that a record can be written out as it came.
pub(crate) fn open(input: impl Read) -> io::Result<impl Read> {
    let (start, input) = peek(input)?;
    #[cfg(feature = "gzip")]
    let (start, input) = peek(match start.starts_with(b"\x1f\x8b") {
        true => {
            Layer::Decoded(Gunzip(Some(GzDecoder::new(BufReader::with_capacity(1 << 15, input)))))
        }
        false => Layer::Plain(input),
    })?;
    if let Some((_, what)) = FOREIGN.iter().find(|(magic, _)| start.starts_with(magic)) {
        let message = format!("the input is binary, not text: it is {what}");
        return Err(io::Error::new(ErrorKind::InvalidData, message));
    }
    #[cfg(not(feature = "encodings"))]
    return Ok(OnlyUtf8 { input, unchecked: Vec::new(), has_failed: false });
    #[cfg(feature = "encodings")]
    Ok(match Encoding::for_bom(&start).is_some_and(|(encoding, _)| encoding != UTF_8) {
        true => Layer::Decoded(BYTE_ORDER_MARK.chain(DecodeReaderBytes::new(input))),
        false => Layer::Plain(input),
    })
}

/// Whether [`open`] leaves the bytes of an input that starts like this where they are.
pub(crate) fn is_verbatim(start: [u8; 2]) -> bool {
    cfg!(feature = "encodings") && !matches!(&start, b"\x1f\x8b" | b"\xff\xfe" | b"\xfe\xff")
}

/// A name or a line in UTF-8, or in Windows' Latin-1, which has no mark to tell it by.
pub(crate) fn decode(raw: &[u8]) -> Cow<'_, str> {
    #[cfg(not(feature = "encodings"))]
    return String::from_utf8_lossy(raw);
    #[cfg(feature = "encodings")]
    str::from_utf8(raw).map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(raw).0, Cow::from)
}

/// The first four bytes, or fewer if they make a line, which must not be kept waiting; and the
/// whole input.
fn peek(mut input: impl Read) -> io::Result<(Vec<u8>, impl Read)> {
    let (mut start, mut is_open) = (Vec::new(), true);
    while is_open && start.len() < 4 && !start.ends_with(b"\n") {
        is_open = input.by_ref().take(1).read_to_end(&mut start)? > 0;
    }
    // A terminal would wait again if it were read past its end.
    let rest = input.take(if is_open { u64::MAX } else { 0 });
    Ok((start.clone(), io::Cursor::new(start).chain(rest)))
}

/// An input with or without a decoder. Unlike a box, it is `Send` just when the input is.
#[cfg(any(feature = "encodings", feature = "gzip"))]
enum Layer<P, D> {
    Plain(P),
    Decoded(D),
}

#[cfg(any(feature = "encodings", feature = "gzip"))]
impl<P: Read, D: Read> Read for Layer<P, D> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Plain(input) => input.read(buffer),
            Self::Decoded(input) => input.read(buffer),
        }
    }
}

/// Passes text on up to its first byte that is not UTF-8, and fails there.
#[cfg(not(feature = "encodings"))]
struct OnlyUtf8<R> {
    input: R,
    /// The start of a character that the last read cut in two.
    unchecked: Vec<u8>,
    has_failed: bool,
}

#[cfg(not(feature = "encodings"))]
impl<R: Read> Read for OnlyUtf8<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !self.has_failed {
            let (begun, length) = (self.unchecked.len(), self.input.read(buffer)?);
            self.unchecked.extend(&buffer[..length]);
            let error = str::from_utf8(&self.unchecked).err();
            let valid = error.map_or(begun + length, |error| error.valid_up_to());
            self.has_failed = error.is_some_and(|error| error.error_len().is_some() || length == 0);
            self.unchecked.drain(..valid);
            if !self.has_failed {
                return Ok(length);
            } else if valid > begun {
                return Ok(valid - begun);
            }
        }
        let message = "the input is not UTF-8; other text needs the `encodings` feature of dlxs";
        Err(io::Error::new(ErrorKind::InvalidData, message))
    }
}

/// Unpacks one gzip member after another. `MultiGzDecoder` would fail on the zeros with which tapes
/// and disks pad them.
#[cfg(feature = "gzip")]
struct Gunzip<R>(Option<GzDecoder<R>>);

#[cfg(feature = "gzip")]
impl<R: BufRead> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let length = member.read(buffer).map_err(name_gzip)?;
            let rest = member.get_mut();
            if length > 0 || buffer.is_empty() || rest.fill_buf()?.is_empty() {
                return Ok(length);
            }
            match rest.fill_buf()?.iter().take_while(|&&byte| byte == 0).count() {
                0 => self.0 = self.0.take().map(|member| GzDecoder::new(member.into_inner())),
                zeros => rest.consume(zeros),
            }
        }
        Ok(0)
    }
}

#[cfg(feature = "gzip")]
fn name_gzip(error: io::Error) -> io::Error {
    match error.kind() {
        kind @ ErrorKind::UnexpectedEof => io::Error::new(kind, "the gzip stream is truncated"),
        kind @ ErrorKind::InvalidInput => {
            io::Error::new(kind, format!("the gzip stream is damaged: {error}"))
        }
        _ => error,
    }
}
