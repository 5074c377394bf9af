//! In how many ways one band can be filled, given which digits share a column in each box.

use std::sync::OnceLock;

use super::chute::{Chute, Triple};
use super::splits::{PARTITIONS, TABLES};
use crate::engines::vector::vectorized;

/// The largest entry of a [`Slab`]. Two products of such entries add up within an `i16`.
const LARGEST_ENTRY: u16 = 127;

/// Rows are read in pieces of this many entries.
pub(super) const PIECE: usize = 16;
pub(super) const WIDEST_ROW: usize = (PARTITIONS + 1).next_multiple_of(PIECE);

/// A row, and after its width whatever follows it. The fixed length spares bounds checks.
pub(super) type Row = [u8; WIDEST_ROW];

/// The numbers of fillings, by the partitions of the three boxes into columns. They are found on
/// first use, a [`Slab`] at a time, and leave out the symmetries of the rows.
pub(super) struct Band {
    /// How the boxes can share out the band's rows.
    pub(super) rows: Chute,
    /// The partitions that the second box can have, and the third.
    second: Axis,
    pub(super) third: Axis,
    slabs: Vec<OnceLock<Slab>>,
}

/// Numbers without gaps for those partitions of a box that its stack allows.
pub(super) struct Axis {
    places: [Option<u16>; PARTITIONS],
    len: usize,
}

impl Axis {
    pub(super) fn new(partitions: impl Iterator<Item = u16>) -> Self {
        let mut axis = Self { places: [None; PARTITIONS], len: 0 };
        for partition in partitions {
            axis.places[usize::from(partition)].get_or_insert_with(|| {
                axis.len += 1;
                axis.len as u16 - 1
            });
        }
        axis
    }

    /// The place of a partition, or one past the last if the stack does not allow it.
    #[inline(always)]
    pub(super) fn place(&self, partition: u16) -> usize {
        self.places[usize::from(partition)].map_or(self.len, usize::from)
    }
}

/// The fillings for one partition of the first box: a row for each partition of the second, and
/// in it an entry for each of the third.
///
/// Entries are bytes, so that a vector multiplies many. A row with a larger number, which is rare,
/// is kept as several *layers* that add up to it. A row of zeros has none.
pub(super) struct Slab {
    layers: Vec<u8>,
    /// Where each row's layers start, and where the last row's end.
    starts: Vec<u32>,
}

impl Band {
    pub(super) fn new(rows: Chute, second: Axis, third: Axis) -> Self {
        Self { rows, second, third, slabs: (0..PARTITIONS).map(|_| OnceLock::new()).collect() }
    }

    /// The length of a row. It has room for the entry of the partitions that are not allowed.
    #[inline(always)]
    pub(super) fn width(&self) -> usize {
        (self.third.len + 1).next_multiple_of(PIECE)
    }

    pub(super) fn slab(&self, first: u16) -> &Slab {
        self.slabs[usize::from(first)].get_or_init(|| {
            vectorized(
                #[inline(always)]
                || self.new_slab(first),
            )
        })
    }

    /// The layers of a slab's row.
    #[inline(always)]
    pub(super) fn row<'a>(
        &self,
        slab: &'a Slab,
        second: u16,
    ) -> impl Iterator<Item = &'a Row> + use<'a> {
        let (row, width) = (self.second.place(second), self.width());
        let layer = move |layer: u32| {
            slab.layers[layer as usize * width..].first_chunk().expect("it is padded")
        };
        (slab.starts[row]..slab.starts[row + 1]).map(layer)
    }

    /// The ways to share out the rows that fill the boxes together with these columns.
    pub(super) fn fillings(&self, columns: [u16; 3]) -> impl Iterator<Item = &Triple> {
        let cross = move |rows: &Triple, at: usize| {
            TABLES.crossings[usize::from(columns[at])].contains(&rows.partitions[at])
        };
        self.crossing(columns[0]).filter(move |rows| cross(rows, 1) && cross(rows, 2))
    }

    /// The ways to share out the rows that fill the first box together with these columns.
    #[inline(always)]
    fn crossing(&self, columns: u16) -> impl Iterator<Item = &Triple> {
        let triples = &self.rows.triples;
        let start = |first: u16| triples.partition_point(|it| it.partitions[0] < first);
        let crossings = TABLES.crossings[usize::from(columns)].iter();
        crossings.flat_map(move |&first| &triples[start(first)..start(first + 1)])
    }

    #[inline(always)]
    fn new_slab(&self, first: u16) -> Slab {
        let (width, crossings) = (self.width(), &TABLES.crossings);
        // Two steps, so that the many triples with the same rows in the second box share the last.
        let mut by_rows = vec![Vec::<u16>::new(); PARTITIONS];
        for &Triple { partitions: [_, second, third], .. } in self.crossing(first) {
            let counts = &mut by_rows[usize::from(second)];
            counts.resize(width, 0);
            for &columns in &crossings[usize::from(third)] {
                counts[self.third.place(columns)] += 1;
            }
        }
        let mut by_columns = vec![0u16; (self.second.len + 1) * width];
        for (counts, crossings) in by_rows.iter_mut().zip(crossings).filter(|it| !it.0.is_empty()) {
            counts[self.third.len] = 0;
            for row in
                crossings.iter().map(|&it| self.second.place(it)).filter(|&it| it < self.second.len)
            {
                let row = &mut by_columns[row * width..][..width];
                for (sum, count) in row.iter_mut().zip(&*counts) {
                    *sum += count;
                }
            }
        }

        let mut slab = Slab { layers: Vec::with_capacity(by_columns.len()), starts: vec![0] };
        for row in by_columns.chunks_exact_mut(width) {
            while row.iter().fold(0, |any, count| any | count) != 0 {
                let start = slab.layers.len();
                slab.layers.resize(start + width, 0);
                for (entry, count) in slab.layers[start..].iter_mut().zip(&mut *row) {
                    *entry = LARGEST_ENTRY.min(*count) as u8;
                    *count -= u16::from(*entry);
                }
            }
            slab.starts.push((slab.layers.len() / width) as u32);
        }
        slab.layers.extend([0; WIDEST_ROW]);
        slab.layers.shrink_to_fit();
        slab
    }
}
