//! A subproblem written out with no trace of how its items, colours and options were numbered.
//!
//! The new numbers come from colour refinement and individualisation (McKay, "Practical graph
//! isomorphism", 1981), along one path of that search and no more. So isomorphic subproblems
//! mostly get the same form, but need not. The converse is what a count relies on, and it always
//! holds: a form is the whole subproblem, and the hashes only choose its order.

use rustc_hash::FxHashMap;

use crate::cover::board::Move;
use crate::cover::matrix::{Entry, Item, Matrix, NO_COLOUR};
use crate::cover::tuning;

/// The number of vertices, each one's [`Bounds`], and then each edge's length and vertices.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Form(Box<[u32]>);

impl Form {
    /// The form of what is left after some steps that lead to a branch, and the ticks that it took.
    pub(super) fn of(matrix: &Matrix, steps: &[Move]) -> (Self, u64) {
        let graph = Hypergraph::after(matrix, steps);
        let (order, rounds) = graph.order();
        let per_round = tuning::TICKS_PER_MEMBER * graph.members.len() as u64
            + tuning::TICKS_PER_VERTEX * graph.bounds.len() as u64;
        let ticks = tuning::TICKS_PER_OPTION * matrix.option_count() as u64;
        (graph.written_in(&order), ticks + (tuning::ROUNDS_TO_BUILD + rounds) * per_round)
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.0)
    }
}

/// The least and the most options that a primary item has yet to get.
type Bounds = [u32; 2];

/// Stand-ins for other vertices. No primary item has them, since one that is full has no options.
const SECONDARY: Bounds = [1, 0];
const COLOUR: Bounds = [2, 0];

/// A subproblem. Its vertices are the items that live options hold, and each colour of each item.
/// Its edges are the live options, and an edge of two that ties each colour to its item.
#[derive(Debug, Default)]
struct Hypergraph {
    bounds: Vec<Bounds>,
    /// The vertices of all edges, end to end, and where each edge ends.
    members: Vec<u32>,
    ends: Vec<usize>,
}

impl Hypergraph {
    fn after(matrix: &Matrix, steps: &[Move]) -> Self {
        // Per item, its bounds and colour once the steps are taken.
        let mut items: Vec<_> = matrix.items().iter().map(|&item| (item, NO_COLOUR)).collect();
        let mut is_decided = vec![false; matrix.option_count()];
        for &step in steps {
            let (Move::Take(option) | Move::Skip(option)) = step;
            is_decided[option as usize] = true;
            for entry in matrix.option(option).iter().filter(|_| step == Move::Take(option)) {
                let (Item { lower, upper, .. }, colour) = &mut items[entry.item as usize];
                (*lower, *upper) = (lower.saturating_sub(1), upper.saturating_sub(1));
                *colour = entry.colour;
            }
        }
        let is_open = |entry: &&Entry| items[entry.item as usize].0.upper > 0;
        let agrees = |entry: &Entry| {
            let colour = items[entry.item as usize].1;
            is_open(&entry) || colour != NO_COLOUR && colour == entry.colour
        };

        let mut graph = Self::default();
        let (mut item_vertices, mut colour_vertices) =
            (vec![None; items.len()], FxHashMap::default());
        let mut ties = Vec::new();
        for (option, is_decided) in matrix.options().zip(is_decided) {
            if is_decided || option.is_empty() || !option.iter().all(agrees) {
                continue;
            }
            for &Entry { item, colour } in option.iter().filter(is_open) {
                let Item { lower, upper, primary } = items[item as usize].0;
                let bounds = if primary { [lower, upper] } else { SECONDARY };
                let mut vertex =
                    *item_vertices[item as usize].get_or_insert_with(|| graph.add_vertex(bounds));
                if colour != NO_COLOUR {
                    vertex = *colour_vertices.entry((item, colour)).or_insert_with(|| {
                        let coloured = graph.add_vertex(COLOUR);
                        ties.push([vertex, coloured]);
                        coloured
                    });
                }
                graph.members.push(vertex);
            }
            graph.ends.push(graph.members.len());
        }
        for tie in ties {
            graph.members.extend(tie);
            graph.ends.push(graph.members.len());
        }
        graph
    }

    fn add_vertex(&mut self, bounds: Bounds) -> u32 {
        self.bounds.push(bounds);
        self.bounds.len() as u32 - 1
    }

    fn edges(&self) -> impl Iterator<Item = &[u32]> {
        let starts = std::iter::once(&0).chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| &self.members[start..end])
    }

    /// The vertices in an order that depends on little but the structure, and the rounds it took.
    fn order(&self) -> (Vec<u32>, u64) {
        let first_hash = |&[lower, upper]: &Bounds| mix(u64::from(lower) << 32 | u64::from(upper));
        let mut hashes: Vec<u64> = self.bounds.iter().map(first_hash).collect();
        let mut order: Vec<u32> = (0..hashes.len() as u32).collect();
        // Vertices with the same hash are a cell. `singled_out` is the number of cells just after
        // one vertex was last given a hash of its own.
        let (mut rounds, mut cells, mut singled_out) = (0, 0, 0);
        while rounds < tuning::MOST_ROUNDS {
            rounds += 1;
            self.refine(&mut hashes);
            order.sort_unstable_by_key(|&vertex| (hashes[vertex as usize], vertex));
            let partition = || order.chunk_by(|&a, &b| hashes[a as usize] == hashes[b as usize]);
            let before = std::mem::replace(&mut cells, partition().count());
            // If singling one out has split no other cell, its own is likely one of twins, whose
            // order does not matter.
            if cells == order.len() || cells == singled_out {
                break;
            } else if cells == before
                && let Some(&[vertex, ..]) = partition().max_by_key(|cell| cell.len())
            {
                hashes[vertex as usize] = mix(hashes[vertex as usize]);
                cells += 1;
                singled_out = cells;
            }
        }
        (order, rounds)
    }

    /// Mixes into each vertex's hash those of its edges.
    fn refine(&self, hashes: &mut [u64]) {
        let mut sums = vec![0_u64; hashes.len()];
        for edge in self.edges() {
            let hash = hash_of_set(edge.iter().map(|&vertex| hashes[vertex as usize]));
            edge.iter().for_each(|&v| sums[v as usize] = sums[v as usize].wrapping_add(hash));
        }
        hashes.iter_mut().zip(sums).for_each(|(hash, sum)| *hash = mix(*hash ^ sum));
    }

    fn written_in(mut self, order: &[u32]) -> Form {
        let mut ranks = vec![0; order.len()];
        (0..).zip(order).for_each(|(rank, &vertex)| ranks[vertex as usize] = rank);
        self.members.iter_mut().for_each(|vertex| *vertex = ranks[*vertex as usize]);
        let hashed = |edge| (hash_of_set(<[u32]>::iter(edge).map(|&v| mix(v.into()))), edge);
        let mut edges: Vec<(u64, &[u32])> = self.edges().map(hashed).collect();
        edges.sort_unstable_by_key(|&(hash, _)| hash);

        let mut words = vec![order.len() as u32];
        words.extend(order.iter().flat_map(|&vertex| self.bounds[vertex as usize]));
        for (_, edge) in edges {
            words.push(edge.len() as u32);
            let start = words.len();
            words.extend_from_slice(edge);
            words[start..].sort_unstable();
        }
        Form(words.into())
    }
}

fn hash_of_set(hashes: impl Iterator<Item = u64>) -> u64 {
    mix(hashes.fold(0, u64::wrapping_add))
}

/// Spreads every bit of a word over all of its hash.
pub(super) fn mix(word: u64) -> u64 {
    let product = u128::from(word ^ 0x243F_6A88_85A3_08D3) * 0x9E37_79B9_7F4A_7C15;
    (product >> 64) as u64 ^ product as u64
}
