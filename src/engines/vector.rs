//! The vector types that the kernels are written over, and the one place that picks among them.
//!
//! This is the crate's only `unsafe` code. The x86 types are private, and [`dispatch`] hands one
//! out only after detecting its instructions, so their methods can't run on a processor that
//! lacks them.
#![allow(unsafe_code)]

use std::ops::{BitAnd, BitOr, BitXor, Not};
use std::sync::LazyLock;

use strum::{IntoStaticStr, VariantArray};
use wide::bytemuck::cast;
use wide::{i16x8, u8x16, u16x8, u64x2};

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Backend {
    Avx512,
    /// The instructions of AVX-512 on the registers of AVX2. It has no name of its own.
    #[strum(serialize = "avx512")]
    NarrowAvx512,
    Avx2,
    Portable,
}

impl Backend {
    /// The back ends that this processor can run, fastest first.
    pub(super) fn available() -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied().filter(|it| it.is_available())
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

    pub(super) fn name(self) -> &'static str {
        self.into()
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
        _ => user.build::<u64x2>(),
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

/// The portable back end: SSE2, NEON or plain words, whichever every processor of the target has.
impl Vector for u64x2 {
    const WORDS: usize = 2;
    const NONE: Self = Self::from_array([0; 2]);
    const ALL: Self = Self::from_array([!0; 2]);

    #[inline(never)]
    fn enabled<R>(step: impl FnOnce() -> R) -> R {
        step()
    }
    #[inline(always)]
    fn words(&self) -> &[u64] {
        self.as_array()
    }
    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u64] {
        self.as_mut_array()
    }
    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self::from_array([word; 2])
    }
    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        self << bits
    }
    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        self >> bits
    }
    #[inline(always)]
    fn rotate_words(self) -> Self {
        let [low, high] = self.to_array();
        Self::from_array([high, low])
    }
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self + other
    }
    #[inline(always)]
    fn dot_u8(self, other: Self) -> Self {
        let ([a, b], low): ([u16x8; 2], _) = (cast([self, other]), u16x8::splat(0xff));
        cast((a & low) * (b & low) + (a >> 8) * (b >> 8))
    }
    #[inline(always)]
    fn dot_u16(self, other: Self) -> Self {
        cast(i16x8::dot(cast(self), cast(other)))
    }
    #[inline(always)]
    fn zip_bytes(self, other: Self) -> [Self; 2] {
        let [a, b]: [u8x16; 2] = cast([self, other]);
        cast([a.interleave_low(b), a.interleave_high(b)])
    }
    #[inline(always)]
    fn from_pieces(piece: impl Fn(usize) -> [u8; 16]) -> Self {
        cast(piece(0))
    }
    #[inline(always)]
    fn swap_pieces(self, _: usize) -> Self {
        self
    }
    #[inline(always)]
    fn rotate_thirds(self) -> Self {
        let [a, b, c, d]: [u32; 4] = cast(self);
        cast([b, c, a, d])
    }
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self - other
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;
    use std::mem::transmute;
    use std::ops::{BitAnd, BitOr, BitXor, Not};

    use super::Vector;

    // SAFETY, for every block in this module: the instructions are there (see the top of the
    // file), and a register is plain bits, the same size as its words and more strictly aligned.
    macro_rules! operator {
        ($name:ident, $trait:ident, $method:ident, $intrinsic:ident) => {
            impl $trait for $name {
                type Output = Self;
                #[inline(always)]
                fn $method(self, other: Self) -> Self {
                    Self(unsafe { $intrinsic(self.0, other.0) })
                }
            }
        };
    }

    macro_rules! vector {
        (
            $name:ident($register:ty) = [u64; $words:literal] with $features:literal,
            logic: [$and:ident, $or:ident, $xor:ident],
            words: [$splat:ident, $shift_up:ident, $shift_down:ident, $add:ident, $sub:ident],
            bytes: [$dot_u8:ident, $dot_u16:ident, $zip_low:ident, $zip_high:ident, $shuffle:ident],
            $($methods:item)*
        ) => {
            #[derive(Clone, Copy)]
            pub(super) struct $name($register);

            impl $name {
                const fn from_words(words: [u64; $words]) -> Self {
                    Self(unsafe { transmute::<[u64; $words], $register>(words) })
                }
            }

            operator!($name, BitAnd, bitand, $and);
            operator!($name, BitOr, bitor, $or);
            operator!($name, BitXor, bitxor, $xor);

            impl Not for $name {
                type Output = Self;
                #[inline(always)]
                fn not(self) -> Self {
                    self ^ Self::ALL
                }
            }

            impl Vector for $name {
                const WORDS: usize = $words;
                const NONE: Self = Self::from_words([0; $words]);
                const ALL: Self = Self::from_words([!0; $words]);

                #[inline(always)]
                fn enabled<R>(step: impl FnOnce() -> R) -> R {
                    #[target_feature(enable = $features)]
                    fn run<R>(step: impl FnOnce() -> R) -> R {
                        step()
                    }
                    // The call goes through an opaque pointer to keep each step a function of
                    // its own, with its own registers and its own line in a profile.
                    unsafe { std::hint::black_box(run as unsafe fn(_) -> R)(step) }
                }
                #[inline(always)]
                fn words(&self) -> &[u64] {
                    unsafe { transmute::<&$register, &[u64; $words]>(&self.0) }
                }
                #[inline(always)]
                fn words_mut(&mut self) -> &mut [u64] {
                    unsafe { transmute::<&mut $register, &mut [u64; $words]>(&mut self.0) }
                }
                #[inline(always)]
                fn splat(word: u64) -> Self {
                    Self(unsafe { $splat(word as i64) })
                }
                #[inline(always)]
                fn shift_up(self, bits: u32) -> Self {
                    Self(unsafe { $shift_up(self.0, $splat(bits.into())) })
                }
                #[inline(always)]
                fn shift_down(self, bits: u32) -> Self {
                    Self(unsafe { $shift_down(self.0, $splat(bits.into())) })
                }
                #[inline(always)]
                fn add(self, other: Self) -> Self {
                    Self(unsafe { $add(self.0, other.0) })
                }
                #[inline(always)]
                fn dot_u8(self, other: Self) -> Self {
                    Self(unsafe { $dot_u8(self.0, other.0) })
                }
                #[inline(always)]
                fn dot_u16(self, other: Self) -> Self {
                    Self(unsafe { $dot_u16(self.0, other.0) })
                }
                #[inline(always)]
                fn zip_bytes(self, other: Self) -> [Self; 2] {
                    unsafe { [Self($zip_low(self.0, other.0)), Self($zip_high(self.0, other.0))] }
                }
                #[inline(always)]
                fn sub(self, other: Self) -> Self {
                    Self(unsafe { $sub(self.0, other.0) })
                }
                #[inline(always)]
                fn rotate_thirds(self) -> Self {
                    Self(unsafe { $shuffle::<0b11_00_10_01>(self.0) })
                }
                $(#[inline(always)] $methods)*
            }
        };
    }

    macro_rules! narrow_vector {
        ($name:ident with $features:literal, $($methods:item)*) => {
            vector! {
                $name(__m256i) = [u64; 4] with $features,
                logic: [_mm256_and_si256, _mm256_or_si256, _mm256_xor_si256],
                words: [_mm256_set1_epi64x, _mm256_sllv_epi64, _mm256_srlv_epi64, _mm256_add_epi64, _mm256_sub_epi64],
                bytes: [_mm256_maddubs_epi16, _mm256_madd_epi16, _mm256_unpacklo_epi8, _mm256_unpackhi_epi8, _mm256_shuffle_epi32],
                fn rotate_words(self) -> Self {
                    Self(unsafe { _mm256_permute4x64_epi64::<0b10_01_00_11>(self.0) })
                }
                fn from_pieces(piece: impl Fn(usize) -> [u8; 16]) -> Self {
                    Self(unsafe { _mm256_loadu2_m128i(piece(1).as_ptr().cast(), piece(0).as_ptr().cast()) })
                }
                fn swap_pieces(self, _: usize) -> Self {
                    Self(unsafe { _mm256_permute4x64_epi64::<0b01_00_11_10>(self.0) })
                }
                $($methods)*
            }
        };
    }

    narrow_vector! { Avx2 with "avx2,popcnt", }

    narrow_vector! {
        NarrowAvx512 with "avx512bw,avx512vl,popcnt",
        fn select(self, yes: Self, no: Self) -> Self {
            Self(unsafe { _mm256_ternarylogic_epi64::<0xCA>(self.0, yes.0, no.0) })
        }
        fn majority(a: Self, b: Self, c: Self) -> Self {
            Self(unsafe { _mm256_ternarylogic_epi64::<0xE8>(a.0, b.0, c.0) })
        }
    }

    vector! {
        Avx512(__m512i) = [u64; 8] with "avx512bw,avx512vl,popcnt",
        logic: [_mm512_and_si512, _mm512_or_si512, _mm512_xor_si512],
        words: [_mm512_set1_epi64, _mm512_sllv_epi64, _mm512_srlv_epi64, _mm512_add_epi64, _mm512_sub_epi64],
        bytes: [_mm512_maddubs_epi16, _mm512_madd_epi16, _mm512_unpacklo_epi8, _mm512_unpackhi_epi8, _mm512_shuffle_epi32],
        fn rotate_words(self) -> Self {
            Self(unsafe { _mm512_alignr_epi64::<7>(self.0, self.0) })
        }
        fn from_pieces(piece: impl Fn(usize) -> [u8; 16]) -> Self {
            let (low, high) = (Avx2::from_pieces(&piece), Avx2::from_pieces(|at| piece(2 + at)));
            Self(unsafe { _mm512_inserti64x4::<1>(_mm512_castsi256_si512(low.0), high.0) })
        }
        fn swap_pieces(self, apart: usize) -> Self {
            Self(match apart {
                1 => unsafe { _mm512_shuffle_i64x2::<0b10_11_00_01>(self.0, self.0) },
                _ => unsafe { _mm512_shuffle_i64x2::<0b01_00_11_10>(self.0, self.0) },
            })
        }
        // The compiler finds the one-instruction form of simpler expressions by itself.
        fn select(self, yes: Self, no: Self) -> Self {
            Self(unsafe { _mm512_ternarylogic_epi64::<0xCA>(self.0, yes.0, no.0) })
        }
        fn majority(a: Self, b: Self, c: Self) -> Self {
            Self(unsafe { _mm512_ternarylogic_epi64::<0xE8>(a.0, b.0, c.0) })
        }
    }
}
