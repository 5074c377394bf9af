//! Characters, and the words that they make.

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
        let known = if classic_digits(rest.as_bytes(), b'.').is_some() { 81 } else { 0 };
        let length = rest.as_bytes()[known..].iter().position(|&byte| is_separator(byte));
        let word;
        (word, rest) = rest.split_at(length.map_or(rest.len(), |length| known + length));
        Some(word)
    })
}

/// The digits of the 81 bytes at the start of `text`, if each is a digit, `.` or `blank`.
#[inline(always)]
pub(crate) fn classic_digits(text: &[u8], blank: u8) -> Option<[u8; 81]> {
    let text: &[u8; 81] = text.first_chunk()?;
    let mut digits = [0; 81];
    // No branch and no early exit, so that the compiler does sixteen cells at a time.
    let mut all_cells = true;
    for (digit, &byte) in digits.iter_mut().zip(text) {
        let value = byte.wrapping_sub(b'0');
        all_cells &= (value < 10) | (byte == b'.') | (byte == blank);
        *digit = if value < 10 { value } else { 0 };
    }
    all_cells.then_some(digits)
}

/// The digits of 81 fields between commas, if each is empty or one of `1` to `9`.
pub(crate) fn classic_fields(text: &[u8]) -> Option<[u8; 81]> {
    let (mut digits, mut cell) = ([0; 81], 0);
    for &byte in text {
        match byte {
            b',' => cell += 1,
            b'1'..=b'9' if *digits.get(cell)? == 0 => digits[cell] = byte - b'0',
            _ => return None,
        }
    }
    (cell == 80 && text.len() > 80).then_some(digits)
}

/// Whether any cell is blank.
#[inline(always)]
pub(crate) fn has_blank(digits: &[u8]) -> bool {
    // One look at the first sixteen nearly always finds one.
    let any_of = |digits: &[u8; 16]| digits.iter().fold(false, |any, &digit| any | (digit == 0));
    digits.first_chunk().is_some_and(any_of) || digits.contains(&0)
}
