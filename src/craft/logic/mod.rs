//! Solving as a person does, one reasoned step at a time.

mod difficulty;
mod moves;
mod pencilmarks;
mod techniques;
mod trail;
mod units;

pub use difficulty::Difficulty;
pub(super) use difficulty::grade;
pub(super) use trail::Trail;

/// The digits of a candidate mask, in which bit `d - 1` stands for the digit `d`.
fn digits_of(mut mask: u32) -> impl Iterator<Item = u8> + Clone {
    std::iter::from_fn(move || {
        let digit = (mask != 0).then(|| lowest_digit(mask))?;
        mask &= mask - 1;
        Some(digit)
    })
}

fn lowest_digit(mask: u32) -> u8 {
    mask.trailing_zeros() as u8 + 1
}

fn mask_of(digit: u8) -> u32 {
    1 << (digit - 1)
}
