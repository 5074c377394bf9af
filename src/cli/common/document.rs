//! Joining the results of all batches into one well-formed file.

use std::io::{self, Write};

use crate::formats::write::{Format, Sheet};

use super::Output;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// What goes before, between and after the results of records.
#[derive(Clone, Copy, Default)]
pub(super) struct Frame<'a> {
    pub(super) header: &'a [u8],
    pub(super) separator: &'static [u8],
    pub(super) footer: &'static [u8],
}

/// An output that puts results in their frame. Inputs with the same header share one frame.
pub(super) struct Document {
    output: Output,
    /// The header and footer of the frame that is open.
    open: Option<(Vec<u8>, &'static [u8])>,
    has_records: bool,
    /// For `svg`, the grids, which can be laid out only when all are known.
    pub(super) sheet: Option<Sheet>,
}

impl Document {
    pub(super) fn new(output: Output, format: Format) -> Self {
        Self {
            output,
            open: None,
            has_records: false,
            sheet: (format == Format::Svg).then(Sheet::new),
        }
    }

    /// Sends and clears `text`, in which a separator comes before each record's results.
    pub(super) fn send(&mut self, frame: Frame<'_>, text: &mut Vec<u8>) -> io::Result<()> {
        // The mark belongs at the start of a file, and nowhere else.
        let header = frame.header.strip_prefix(BYTE_ORDER_MARK).unwrap_or(frame.header);
        if self.open.as_ref().is_none_or(|(open, _)| open != header) {
            match self.open.replace((header.to_vec(), frame.footer)) {
                Some((_, footer)) => self.output.write_all(&[footer, header].concat())?,
                None => self.output.write_all(frame.header)?,
            }
            self.has_records = false;
        }
        let is_first = !self.has_records && !text.is_empty();
        self.has_records |= is_first;
        self.output.write_all(&text[if is_first { frame.separator.len() } else { 0 }..])?;
        text.clear();
        self.output.flush()
    }

    /// Writes the sheet, if there is one. A run that fails still shows what it has drawn.
    pub(super) fn send_sheet(&mut self) -> io::Result<()> {
        self.sheet.take().map_or(Ok(()), |sheet| write!(self.output, "{sheet}"))
    }

    /// Closes the frame.
    pub(super) fn close(mut self) -> io::Result<Output> {
        self.output.write_all(self.open.map_or(b"", |(_, footer)| footer))?;
        Ok(self.output)
    }
}
