//! The vector types that the kernels are written over, and the one place that picks among them.
//!
//! This is the only `unsafe` code outside `cli`. The x86 types are private, and [`dispatch`] hands
//! one out only after detecting its instructions, so their methods can't run on a processor that
//! lacks them.
#![allow(unsafe_code)]

mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::ops::{BitAnd, BitOr, BitXor, Not};
use std::sync::LazyLock;

use crate::named::named;

/// A register of `WORDS` 64-bit words.
pub(super) trait Vector:
    Copy
    + Send
    + Sync
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    const WORDS: usize;
    const NONE: Self;
    const ALL: Self;

    /// Runs `step` with this type's instructions enabled. Only code inlined into it gets them,
    /// which is why the kernel is `#[inline(always)]` throughout.
    fn enabled<R>(step: impl FnOnce() -> R) -> R;

    fn words(&self) -> &[u64];
    fn words_mut(&mut self) -> &mut [u64];
    fn splat(word: u64) -> Self;
    /// Shifts each word. A shift by 64 is not allowed.
    fn shift_up(self, bits: u32) -> Self;
    fn shift_down(self, bits: u32) -> Self;
    /// Moves each word to the next place, and the last to the first.
    fn rotate_words(self) -> Self;

    /// Adds word to word.
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    /// Multiplies bytes, which must be below 128, and adds each two neighbouring products.
    fn dot_u8(self, other: Self) -> Self;
    /// The same for 16-bit numbers below 2¹⁵.
    fn dot_u16(self, other: Self) -> Self;
    /// In each 16 bytes, interleaves the low halves of the two, and then the high halves.
    fn zip_bytes(self, other: Self) -> [Self; 2];

    /// Puts a vector together from its pieces of 16 bytes.
    fn from_pieces(piece: impl Fn(usize) -> [u8; 16]) -> Self;
    /// Swaps the pieces that are 1 or 2 apart. There must be more pieces than that.
    fn swap_pieces(self, apart: usize) -> Self;
    /// In each piece, gives each of the first three 32-bit numbers the value of the next.
    fn rotate_thirds(self) -> Self;

    #[inline(always)]
    fn piece(self, index: usize) -> u128 {
        u128::from(self.words()[2 * index]) | u128::from(self.words()[2 * index + 1]) << 64
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.words().iter().fold(0, |all, word| all | word) == 0
    }

    /// `yes` in the lanes of `self`, and `no` in the others.
    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        no ^ (self & (yes ^ no))
    }

    /// The lanes set in at least two of the three.
    #[inline(always)]
    fn majority(a: Self, b: Self, c: Self) -> Self {
        // This form shares its first step with the sum of the three.
        (a ^ b).select(c, a)
    }
}

/// Evaluates an expression as one step of the kernel, in [`Vector::enabled`] for the type `V`.
macro_rules! step {
    ($body:expr) => {
        V::enabled(
            #[inline(always)]
            || $body,
        )
    };
}
pub(super) use step;

/// Something that can be built for any vector type.
pub(super) trait ForVector {
    type Output;
    fn build<V: Vector>(self) -> Self::Output;
}

named! {
    pub(super) enum Backend {
        Avx512 = "avx512",
        /// The instructions of AVX-512 on the registers of AVX2. It has no name of its own.
        NarrowAvx512 = "avx512",
        Avx2 = "avx2",
        Portable = "portable",
    }
}

impl Backend {
    /// The back ends that this processor can run, fastest first.
    pub(super) fn available() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|it| it.is_available())
    }

    /// The back end that `DLXS_BACKEND` names if it is available, else the fastest.
    pub(super) fn chosen() -> Self {
        static CHOSEN: LazyLock<Backend> = LazyLock::new(|| {
            let wanted = std::env::var("DLXS_BACKEND").unwrap_or_default();
            let named = Backend::available().find(|it| it.name().eq_ignore_ascii_case(&wanted));
            named.or(Backend::available().next()).unwrap_or(Backend::Portable)
        });
        *CHOSEN
    }

    /// Whether the processor does a 512-bit instruction in two halves. Of all with AVX-512, that is
    /// Zen 4: the one of AMD's that lacks `vp2intersect`.
    pub(super) fn splits_wide_vectors() -> bool {
        #[cfg(target_arch = "x86_64")]
        return is_x86_feature_detected!("sse4a")
            && !is_x86_feature_detected!("avx512vp2intersect");
        #[cfg(not(target_arch = "x86_64"))]
        false
    }

    fn is_available(self) -> bool {
        #[cfg(target_arch = "x86_64")]
        match self {
            Self::Avx512 | Self::NarrowAvx512 => {
                Self::Avx2.is_available()
                    && is_x86_feature_detected!("avx512bw")
                    && is_x86_feature_detected!("avx512vl")
            }
            Self::Avx2 => is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt"),
            Self::Portable => true,
        }
        #[cfg(not(target_arch = "x86_64"))]
        matches!(self, Self::Portable)
    }
}

/// The name of the vector instructions that the engines use: `avx512`, `avx2` or `portable`.
///
/// It is the fastest that the processor has, unless the environment variable `DLXS_BACKEND` names
/// another that it has.
pub fn backend() -> &'static str {
    Backend::chosen().name()
}

/// Builds `user` for the back end, or for the portable one if the processor can't run it.
pub(super) fn dispatch<U: ForVector>(backend: Backend, user: U) -> U::Output {
    match backend {
        #[cfg(target_arch = "x86_64")]
        Backend::Avx512 if backend.is_available() => user.build::<x86::Avx512>(),
        #[cfg(target_arch = "x86_64")]
        Backend::NarrowAvx512 if backend.is_available() => user.build::<x86::NarrowAvx512>(),
        #[cfg(target_arch = "x86_64")]
        Backend::Avx2 if backend.is_available() => user.build::<x86::Avx2>(),
        _ => user.build::<wide::u64x2>(),
    }
}

/// Runs plain code that the compiler can vectorize, with the chosen back end's instructions. The
/// closure must be `#[inline(always)]`.
pub(super) fn vectorized<R>(code: impl FnOnce() -> R) -> R {
    struct Code<F>(F);
    impl<R, F: FnOnce() -> R> ForVector for Code<F> {
        type Output = R;
        fn build<V: Vector>(self) -> R {
            V::enabled(self.0)
        }
    }
    dispatch(Backend::chosen(), Code(code))
}
