//! The counts of subproblems that have been met before, shared by all threads.
//!
//! Whole keys are kept and compared: a hash alone could give a wrong count.

use std::collections::hash_map::Entry;
use std::ops::AddAssign;
use std::sync::Mutex;

use rustc_hash::FxHashMap;

use super::form::mix;
use crate::cover::tuning;
use crate::search::{Number, unpoisoned};

/// What is known of a subproblem.
#[derive(Clone, Debug, Default)]
pub(super) struct Known {
    pub(super) count: Number,
    /// The steps that it would take to count with no cache.
    pub(super) steps: f64,
}

impl AddAssign<&Self> for Known {
    #[inline]
    fn add_assign(&mut self, other: &Self) {
        self.count += &other.count;
        self.steps += other.steps;
    }
}

#[derive(Debug)]
pub(super) struct Cache {
    shards: Vec<Mutex<Shard>>,
    most_bytes_per_generation: usize,
}

/// When the young generation is full, it replaces the old one.
#[derive(Debug, Default)]
#[repr(align(64))]
struct Shard {
    young: Generation,
    old: Generation,
    bytes_per_generation: usize,
    /// Since the young generation was last full.
    hits: usize,
}

#[derive(Debug, Default)]
struct Generation {
    /// From half of a key's hash to its number. Of keys that agree on it, only one is kept.
    numbers: FxHashMap<u32, u32>,
    /// The keys, end to end. All have the same length.
    keys: Vec<u64>,
    values: Vec<Known>,
    bytes: usize,
}

impl Cache {
    pub(super) fn new(most_bytes: usize) -> Self {
        let bytes_per_generation = tuning::LEAST_CACHE_BYTES.min(most_bytes) / tuning::SHARDS / 2;
        let shard = |_| Mutex::new(Shard { bytes_per_generation, ..Shard::default() });
        let most_bytes_per_generation = most_bytes / tuning::SHARDS / 2;
        Self { shards: (0..tuning::SHARDS).map(shard).collect(), most_bytes_per_generation }
    }

    pub(super) fn get(&self, key: &[u64]) -> Option<Known> {
        let (shard, hash) = self.locate(key);
        let mut shard = unpoisoned(shard.lock());
        let known = shard.young.get(hash, key).or_else(|| shard.old.get(hash, key))?.clone();
        shard.hits += 1;
        Some(known)
    }

    pub(super) fn insert(&self, key: &[u64], known: Known) {
        let (shard, hash) = self.locate(key);
        let shard = &mut *unpoisoned(shard.lock());
        if shard.young.bytes >= shard.bytes_per_generation {
            let useful =
                std::mem::take(&mut shard.hits) * tuning::ENTRIES_PER_HIT >= shard.young.len();
            let doubled = shard.bytes_per_generation * 2;
            if useful
                && doubled <= self.most_bytes_per_generation
                && is_free(2 * tuning::SHARDS * doubled)
            {
                shard.bytes_per_generation = doubled;
            } else {
                std::mem::swap(&mut shard.old, &mut shard.young);
                shard.young.clear();
            }
        }
        shard.young.insert(hash, key, known);
    }

    fn locate(&self, key: &[u64]) -> (&Mutex<Shard>, u32) {
        let hash = mix(key.iter().fold(0, |hash, word| mix(hash ^ word)));
        (&self.shards[hash as usize % tuning::SHARDS], (hash >> 32) as u32)
    }
}

/// Whether so much memory can be had. The cache grows only while there is room for all its shards
/// to do so, which leaves some for the rest of the program.
fn is_free(bytes: usize) -> bool {
    let mut trial = Vec::<u8>::new();
    let is_free = trial.try_reserve_exact(bytes).is_ok();
    std::hint::black_box(trial);
    is_free
}

impl Generation {
    fn len(&self) -> usize {
        self.values.len()
    }

    fn get(&self, hash: u32, key: &[u64]) -> Option<&Known> {
        let number = *self.numbers.get(&hash)? as usize;
        (self.keys[number * key.len()..][..key.len()] == *key).then(|| &self.values[number])
    }

    fn insert(&mut self, hash: u32, key: &[u64], known: Known) {
        let has_room = self.numbers.try_reserve(1).is_ok()
            && self.keys.try_reserve(key.len()).is_ok()
            && self.values.try_reserve(1).is_ok();
        if has_room && let Entry::Vacant(vacant) = self.numbers.entry(hash) {
            vacant.insert(self.values.len() as u32);
            let in_map = 2 * size_of::<(u32, u32)>();
            self.bytes += in_map + size_of_val(key) + size_of::<Known>() + known.count.heap_bytes();
            self.keys.extend_from_slice(key);
            self.values.push(known);
        }
    }

    fn clear(&mut self) {
        self.numbers.clear();
        self.keys.clear();
        self.values.clear();
        self.bytes = 0;
    }
}
