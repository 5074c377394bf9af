//! The AVX2 and AVX-512 back ends.

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::Vector;

// SAFETY, for every block in this module: the instructions are there (see `dispatch`), and
// a register is plain bits, the same size as its words and more strictly aligned.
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
