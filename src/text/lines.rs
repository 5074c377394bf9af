//! Lines. They end in LF, CR, CRLF, or the CRCRLF of a text that was converted twice.

use std::io::{self, BufRead, ErrorKind};
use std::ops::Range;

/// Where the end of the first line lies, if it has one.
#[inline]
pub(crate) fn line_end(text: &[u8]) -> Option<Range<usize>> {
    let start = memchr::memchr2(b'\n', b'\r', text)?;
    Some(match text[start..] {
        [b'\r', b'\n', ..] => start..start + 2,
        [b'\r', b'\r', b'\n', ..] => start..start + 3,
        _ => start..start + 1,
    })
}

/// Reads the next line without its end, if there is one. It stops early once past `most` bytes.
pub(crate) fn read_line(
    input: &mut impl BufRead,
    line: &mut Vec<u8>,
    most: usize,
) -> io::Result<bool> {
    line.clear();
    while line.len() <= most {
        let buffer = peek(input)?;
        if buffer.is_empty() {
            return Ok(!line.is_empty());
        }
        let end = line_end(buffer).unwrap_or(buffer.len()..buffer.len());
        line.extend_from_slice(&buffer[..end.start]);
        let may_go_on = buffer[end.start..] == *b"\r";
        input.consume(end.end);
        if may_go_on && peek(input)?.starts_with(b"\n") {
            input.consume(1);
        }
        if !end.is_empty() {
            break;
        }
    }
    Ok(true)
}

/// [`BufRead::fill_buf`], tried again after a signal.
fn peek(input: &mut impl BufRead) -> io::Result<&[u8]> {
    loop {
        match input.fill_buf() {
            Ok([]) => return Ok(&[]),
            Ok(_) => return input.fill_buf(),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
}
