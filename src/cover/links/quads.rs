//! Dancing Links for a matrix like a classic Sudoku's: small, and with four kinds of item, each to be
//! covered once. An option holds one of each kind, always in the same order.
//!
//! It takes the steps that [`Links`](super::Links) would, and charges the same ticks. But it
//! links only the options that the givens leave, and a node's neighbours in its option are at fixed
//! offsets. Indices are masked by the tables' fixed lengths, and so need no bounds checks.

use std::sync::Arc;
use std::{array, fmt};

use self_cell::self_cell;
use typed_arena::Arena;

use crate::cover::board::{Board, Choice, Move, Pick, Starved, heaviest};
use crate::cover::matrix::{Entry, Item, Matrix};
use crate::cover::tuning;
use crate::search::ones;

const MOST_ITEMS: usize = 512;
const MOST_QUADS: usize = 2048;
const MOST_NODES: usize = 4 * MOST_QUADS;

/// Added to the spare ways of a covered item. No list is half as long.
const COVERED: u8 = 64;

const TICKS_PER_OPTION: u64 = (4.0 * tuning::TICKS_PER_NODE) as u64;

/// Nodes come in *quads*, with one of each kind, and a link names a quad by its first node. There
/// is a quad for each item, where its header is, and then one for each option.
#[derive(Clone, Copy, Default)]
struct Node {
    up: u32,
    down: u32,
}

type Table<'arena> = &'arena mut [Node; MOST_NODES];

self_cell!(
    struct Nodes {
        owner: Arena<Node>,
        #[covariant]
        dependent: Table,
    }
);

/// The index of a quad's node of one kind.
#[inline(always)]
fn node(quad: u32, kind: usize) -> usize {
    (quad as usize & (MOST_NODES - 4)) + kind
}

/// Per item, its ways less one: 0 forces a move, and -1, wrapped, is a dead end.
type Spare = [u8; MOST_ITEMS];

/// The lengths of the trail and of the agenda.
#[derive(Clone, Copy, Default)]
struct Lengths {
    hidden: usize,
    agenda: usize,
}

/// All but the links themselves.
struct Books {
    /// The item of each node, and the kind of each item.
    items: [u16; MOST_NODES],
    kinds: [u8; MOST_ITEMS],
    spare: Spare,
    /// The trail of hidden options.
    hidden: [u32; MOST_QUADS],
    /// The items that have dropped to one way, and again if to none, oldest first.
    agenda: [u16; MOST_QUADS],
}

/// A matrix as quads.
pub(in crate::cover) struct Quads {
    matrix: Arc<Matrix>,
    /// The number of items.
    width: usize,
    nodes: Nodes,
    books: Box<Books>,
    lengths: Lengths,
    /// How many items of the agenda, from the first, have been dealt with.
    served: usize,
    saved: Vec<(Lengths, Spare)>,
    /// As bits, the options that hold each item, and those that the assumptions have left live.
    holders: Vec<u64>,
    linked: Vec<u64>,
    ticks: u64,
}

impl fmt::Debug for Quads {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} quads", self.width + self.matrix.option_count())
    }
}

impl Quads {
    /// Makes room for a matrix, if it is of this form. It is linked at each start.
    pub(super) fn new(matrix: &Arc<Matrix>) -> Option<Self> {
        let (width, options) = (matrix.items().len(), matrix.option_count());
        let is_small = width <= MOST_ITEMS && width + options <= MOST_QUADS;
        let is_short = |length: &u32| (2..tuning::LEAST_WAYS_COVERED_ONCE).contains(length);
        let are_plain = || matrix.items().iter().all(|&item| item == Item::PRIMARY);
        if !(is_small && are_plain() && matrix.lengths().iter().all(is_short)) {
            return None;
        }
        let (items, kinds, spare) = ([0; MOST_NODES], [u8::MAX; MOST_ITEMS], [0; MOST_ITEMS]);
        let (hidden, agenda) = ([0; MOST_QUADS], [0; MOST_QUADS]);
        let mut books = Box::new(Books { items, kinds, spare, hidden, agenda });
        let linked = vec![0; options.div_ceil(64)];
        let mut holders = vec![0; width * linked.len()];
        for (option, entries) in matrix.options().enumerate() {
            let entries: &[Entry; 4] = entries.try_into().ok()?;
            for (kind, item) in (0..).zip(entries.map(|entry| entry.item as usize)) {
                if ![u8::MAX, kind].contains(&std::mem::replace(&mut books.kinds[item], kind)) {
                    return None;
                }
                books.items[4 * (width + option) + usize::from(kind)] = item as u16;
                holders[item * linked.len() + option / 64] |= 1 << (option % 64);
            }
        }
        let nodes = Nodes::new(Arena::with_capacity(MOST_NODES), |arena| {
            let nodes = arena.alloc_extend(std::iter::repeat_n(Node::default(), MOST_NODES));
            nodes.try_into().expect("it has that length")
        });
        let (matrix, (lengths, served, saved, ticks)) = (matrix.clone(), Default::default());
        Some(Self { matrix, width, nodes, books, lengths, served, saved, holders, linked, ticks })
    }

    /// Puts the options that are to be `linked` in their items' lists, in order.
    fn link(&mut self) {
        let nodes = self.nodes.with_dependent_mut(|_, nodes| &mut **nodes);
        let Books { items, kinds, spare, .. } = &mut *self.books;
        for (header, &kind) in (0..).step_by(4).zip(&kinds[..self.width]) {
            nodes[node(header, usize::from(kind % 4))] = Node { up: header, down: header };
        }
        for (first, &word) in (self.width..).step_by(64).zip(&self.linked) {
            for quad in ones(word).map(|bit| 4 * (first + bit) as u32) {
                for kind in 0..4 {
                    let item = usize::from(items[node(quad, kind)]) % MOST_ITEMS;
                    let header = 4 * item as u32;
                    let up = std::mem::replace(&mut nodes[node(header, kind)].up, quad);
                    nodes[node(up, kind)].down = quad;
                    nodes[node(quad, kind)] = Node { up, down: header };
                    spare[item] = spare[item].wrapping_add(1);
                }
            }
        }
    }

    /// Fails with the latest item on the agenda that has no way, if there is one.
    fn check(&self) -> Result<(), Starved> {
        let Books { agenda, spare, .. } = &*self.books;
        let mut waiting = agenda[..self.lengths.agenda].iter();
        let starved = waiting.rfind(|&&item| spare[usize::from(item) % MOST_ITEMS] == u8::MAX);
        starved.map_or(Ok(()), |&item| Err(Starved(item.into())))
    }

    /// Goes back to the branch at `depth`: it relinks the options hidden since, the latest first.
    /// A node that stayed in a covered item's list is relinked too, which changes nothing.
    #[inline]
    pub(super) fn restore(&mut self, depth: usize) {
        let (lengths, spare) = &self.saved[depth];
        let nodes = self.nodes.with_dependent_mut(|_, nodes| &mut **nodes);
        for &quad in self.books.hidden[lengths.hidden..self.lengths.hidden].iter().rev() {
            for kind in 0..4 {
                let Node { up, down } = nodes[node(quad, kind)];
                nodes[node(up, kind)].down = quad;
                nodes[node(down, kind)].up = quad;
            }
        }
        self.books.spare = *spare;
        (self.lengths, self.served) = (*lengths, lengths.agenda);
    }

    /// The options in the list of an item that has not been covered.
    #[inline(always)]
    fn live_options(&self, item: usize) -> impl Iterator<Item = u32> {
        let (nodes, header) = (self.nodes.borrow_dependent(), 4 * item as u32);
        let (kind, mut quad) = (usize::from(self.books.kinds[item % MOST_ITEMS] % 4), header);
        std::iter::from_fn(move || {
            quad = nodes[node(quad, kind)].down;
            (quad != header).then(|| quad / 4 - self.width as u32)
        })
    }

    /// The item to branch on, when none has fewer than two ways.
    fn pick(&mut self, pick: Pick<'_>) -> Option<usize> {
        let (spare, is_needy) = (&self.books.spare[..self.width], |spare: u8| spare < COVERED / 2);
        let (item, seen) = match pick {
            Pick::First => (spare.iter().position(|&it| is_needy(it)), 0),
            Pick::Fewest => match memchr::memchr(1, spare) {
                Some(item) => (Some(item), item + 1),
                None => {
                    let least = spare.iter().copied().min().filter(|&it| is_needy(it));
                    (least.and_then(|least| memchr::memchr(least, spare)), self.width)
                }
            },
            Pick::Heaviest(weights) => {
                let needy = (0..).zip(spare).filter(|it| is_needy(*it.1));
                let ways = needy.map(|(item, &spare)| (item, u32::from(spare) + 1));
                (heaviest(ways, weights).map(|(item, _)| item as usize), self.width)
            }
        };
        let scanned: u16 = spare[..seen].iter().map(|&it| u16::from(is_needy(it))).sum();
        self.ticks += u64::from(scanned) * tuning::TICKS_PER_ITEM;
        item
    }
}

/// One step under way. It has its own copy of the lengths, which can so stay in registers.
struct Step<'a> {
    nodes: Table<'a>,
    books: &'a mut Books,
    lengths: Lengths,
}

impl Step<'_> {
    /// Covers an option's items. Like the two below, it says whether an item has starved.
    #[inline(always)]
    fn take(&mut self, quad: u32) -> bool {
        let items: [u32; 4] = array::from_fn(|kind| self.books.items[node(quad, kind)].into());
        for item in items {
            self.books.spare[item as usize % MOST_ITEMS] += COVERED;
        }
        let [a, b, c, d] = items;
        self.cover(a, 0) || self.cover(b, 1) || self.cover(c, 2) || self.cover(d, 3)
    }

    /// Hides each option in an item's list from its other three lists.
    #[inline(always)]
    fn cover(&mut self, item: u32, kind: usize) -> bool {
        let mut quad = self.nodes[node(4 * item, kind)].down;
        while quad != 4 * item {
            let next = self.nodes[node(quad, kind)].down;
            if self.hide(quad, [(kind + 1) % 4, (kind + 2) % 4, (kind + 3) % 4]) {
                return true;
            }
            quad = next;
        }
        false
    }

    /// Unlinks an option's nodes of some kinds.
    #[inline(always)]
    fn hide<const N: usize>(&mut self, quad: u32, kinds: [usize; N]) -> bool {
        let Self { nodes, books, lengths } = self;
        books.hidden[lengths.hidden % MOST_QUADS] = quad;
        lengths.hidden += 1;
        let mut signs = 0;
        for kind in kinds {
            let Node { up, down } = nodes[node(quad, kind)];
            nodes[node(up, kind)].down = down;
            nodes[node(down, kind)].up = up;

            let item = usize::from(books.items[node(quad, kind)]) % MOST_ITEMS;
            let spare = books.spare[item];
            books.spare[item] = spare.wrapping_sub(1);
            books.agenda[lengths.agenda % MOST_QUADS] = item as u16;
            lengths.agenda += usize::from(spare < 2);
            signs |= spare.wrapping_sub(1);
        }
        signs.cast_signed() < 0
    }
}

impl Board for Quads {
    fn name(&self) -> &'static str {
        "dlx"
    }

    fn matrix(&self) -> &Matrix {
        &self.matrix
    }

    fn reset(&mut self) -> Result<(), Starved> {
        self.assume(&[])
    }

    /// Links only the options that the steps leave live, which is quicker than hiding the others.
    fn assume(&mut self, steps: &[Move]) -> Result<(), Starved> {
        let (options, words) = (self.matrix.option_count(), self.linked.len());
        for (first, word) in (0..).step_by(64).zip(&mut self.linked) {
            *word = u64::MAX >> (first + 64usize).saturating_sub(options);
        }
        self.books.spare.fill(u8::MAX);
        for &step in steps {
            match step {
                Move::Skip(option) => self.linked[option as usize / 64] &= !(1 << (option % 64)),
                Move::Take(option) => {
                    self.ticks += tuning::TICKS_PER_TAKE;
                    for item in self.matrix.option(option).iter().map(|it| it.item as usize) {
                        self.books.spare[item] = COVERED;
                        let holders = &self.holders[item * words..][..words];
                        self.linked.iter_mut().zip(holders).for_each(|(word, it)| *word &= !it);
                    }
                }
            }
        }
        let live: u32 = self.linked.iter().map(|word| word.count_ones()).sum();
        self.ticks += (options as u64 - u64::from(live)) * TICKS_PER_OPTION;
        self.link();

        let (Books { spare, agenda, .. }, mut length) = (&mut *self.books, 0);
        for (item, spare) in (0..).zip(&spare[..self.width]) {
            agenda[length % MOST_QUADS] = item;
            length += usize::from(spare.cast_signed() < 1);
        }
        (self.lengths, self.served) = (Lengths { hidden: 0, agenda: length }, 0);
        self.check()
    }

    #[inline(always)]
    fn apply(&mut self, step: Move) -> Result<(), Starved> {
        let quad = |option: u32| 4 * (self.width as u32 + option);
        let nodes = self.nodes.with_dependent_mut(|_, nodes| &mut **nodes);
        let mut work = Step { nodes, books: &mut self.books, lengths: self.lengths };
        let has_starved = match step {
            Move::Take(option) => {
                self.ticks += tuning::TICKS_PER_TAKE;
                work.take(quad(option))
            }
            Move::Skip(option) => work.hide(quad(option), [0, 1, 2, 3]),
        };
        self.ticks += (work.lengths.hidden - self.lengths.hidden) as u64 * TICKS_PER_OPTION;
        self.lengths = work.lengths;
        if has_starved { self.check() } else { Ok(()) }
    }

    #[inline(always)]
    fn choose(&mut self, pick: Pick<'_>, alternatives: &mut Vec<Move>) -> Choice {
        while self.served < self.lengths.agenda {
            let item = usize::from(self.books.agenda[self.served % MOST_QUADS]) % MOST_ITEMS;
            self.served += 1;
            if self.books.spare[item] == 0
                && let Some(option) = self.live_options(item).next()
            {
                return Choice::Forced(option);
            }
        }
        let Some(item) = self.pick(pick) else { return Choice::Solved };
        alternatives.extend(self.live_options(item).map(Move::Take));
        Choice::Branch { item: item as u32, ways: u32::from(self.books.spare[item]) + 1 }
    }

    #[inline]
    fn save(&mut self, depth: usize) {
        self.saved.truncate(depth);
        self.saved.push((self.lengths, self.books.spare));
    }

    #[inline]
    fn try_alternative(&mut self, depth: usize, step: Move) -> Result<(), Starved> {
        self.restore(depth);
        self.apply(step)
    }

    fn append_key(&mut self, key: &mut Vec<u64>) {
        let start = key.len();
        key.extend(&self.linked);
        for &quad in &self.books.hidden[..self.lengths.hidden] {
            let option = quad as usize / 4 - self.width;
            key[start + option / 64] ^= 1 << (option % 64);
        }
    }

    #[inline]
    fn ticks(&self) -> u64 {
        self.ticks
    }
}
