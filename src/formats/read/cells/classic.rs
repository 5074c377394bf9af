//! The usual case: 81 digits and dots.

/// The digits of the 81 bytes at the start of `text`, if each is a digit, `.` or `blank`.
#[inline(always)]
pub(crate) fn digits(text: &[u8], blank: u8) -> Option<[u8; 81]> {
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

/// Whether any cell is blank.
#[inline(always)]
pub(crate) fn has_blank(digits: &[u8]) -> bool {
    // One look at the first sixteen nearly always finds one.
    let any_of = |digits: &[u8; 16]| digits.iter().fold(false, |any, &digit| any | (digit == 0));
    digits.first_chunk().is_some_and(any_of) || digits.contains(&0)
}
