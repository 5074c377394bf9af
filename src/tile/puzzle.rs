//! A board, its pieces, and every way to lay one on it.

use std::collections::BTreeMap;

use super::geometry::{self, Cell};
use super::{Board, Error, Pieces};

/// The most cells in all placements together, reckoned as if the board had no holes.
const MOST_ENTRIES: usize = 10_000_000;

/// How the pieces may be used. By default, each is used once, and a flat one may be turned over.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rules {
    /// Each piece may be used any number of times, or not at all.
    pub reuse: bool,
    /// No piece is turned over. The board must be flat. A built-in set of polyominoes then has the
    /// mirror images too: 7 tetrominoes, 18 pentominoes or 60 hexominoes.
    pub one_sided: bool,
}

/// The pieces of one shape. Swapping two of them makes no new tiling.
#[derive(Clone, Debug)]
pub(super) struct PieceKind {
    pub(super) shape: Vec<Cell>,
    /// Each name, with its number of copies.
    pub(super) names: Vec<(String, u32)>,
}

impl PieceKind {
    pub(super) fn name(&self) -> &str {
        &self.names[0].0
    }

    fn copies(&self) -> u32 {
        self.names.iter().fold(0, |sum, (_, copies)| sum.saturating_add(*copies))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Placement {
    /// The numbers of its cells, ascending.
    pub(super) cells: Vec<u32>,
    pub(super) kind: usize,
}

/// A board to cover exactly with pieces.
///
/// A *placement* is a piece in one position. A tiling is given as the numbers of its placements,
/// which are those of the options in the [`problem`](Self::problem).
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(super) board: Board,
    pub(super) rules: Rules,
    pub(super) kinds: Vec<PieceKind>,
    /// Sorted.
    pub(super) placements: Vec<Placement>,
    obstacle: Option<String>,
    warnings: Vec<String>,
}

impl Puzzle {
    /// Finds the placements. Together they may have 10 million cells, reckoned as if the board had
    /// no holes.
    pub fn new(board: Board, pieces: &Pieces, rules: Rules) -> Result<Self, Error> {
        if rules.one_sided && !board.is_flat() {
            return Err(Error::new("one-sided pieces need a board of one layer"));
        }
        let (mut kinds, mut known, mut warnings) = (Vec::new(), BTreeMap::new(), Vec::new());
        for piece in pieces.list(rules.one_sided) {
            let shape = geometry::shape(&piece.cells, rules.one_sided);
            let number = *known.entry(shape.clone()).or_insert(kinds.len());
            match kinds.get_mut(number) {
                None => kinds.push(PieceKind { shape, names: vec![(piece.name, piece.copies)] }),
                Some(kind) => {
                    let (first, name) = (kind.name(), &piece.name);
                    warnings
                        .push(format!("{name} has the shape of {first}, so it counts as a copy"));
                    kind.names.push((piece.name, piece.copies));
                }
            }
        }
        let placements = placements(&board, &kinds, rules.one_sided)?;

        let mut fits = vec![false; kinds.len()];
        placements.iter().for_each(|placement| fits[placement.kind] = true);
        let mut misfits = (kinds.iter().zip(fits).filter(|(_, fits)| !fits))
            .map(|(kind, _)| format!("the piece {} fits nowhere on the board", kind.name()));
        let mut obstacle = wrong_area(board.cells.len(), &kinds, rules.reuse);
        match rules.reuse {
            true => warnings.extend(misfits),
            false => obstacle = obstacle.or(misfits.next()),
        }
        Ok(Self { board, rules, kinds, placements, obstacle, warnings })
    }

    /// Why there is no tiling, if that is plain without a search.
    pub fn obstacle(&self) -> Option<&str> {
        self.obstacle.as_deref()
    }

    /// What may be a slip in the pieces: two of one shape, or one that can't be used.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// How many pieces of a kind a tiling has, unless that is free.
    pub(super) fn copies(&self, kind: usize) -> Option<u32> {
        (!self.rules.reuse).then(|| self.kinds[kind].copies())
    }
}

fn placements(
    board: &Board,
    kinds: &[PieceKind],
    one_sided: bool,
) -> Result<Vec<Placement>, Error> {
    let (mut plans, mut entries) = (Vec::new(), 0_usize);
    for (kind, PieceKind { shape, .. }) in kinds.iter().enumerate() {
        for cells in geometry::orientations(shape, one_sided) {
            let (_, high) = geometry::bounds(&cells);
            let shifts = [0, 1, 2].map(|axis| board.size[axis].saturating_sub(high[axis]));
            entries =
                entries.saturating_add(shifts.into_iter().fold(cells.len(), usize::saturating_mul));
            if entries > MOST_ENTRIES {
                let cause = format!(
                    "the puzzle is too large: its placements may have {MOST_ENTRIES} cells in all"
                );
                return Err(Error::new(cause));
            }
            plans.extend((!shifts.contains(&0)).then_some((kind, cells, shifts)));
        }
    }
    let mut all = Vec::new();
    for (kind, cells, shifts) in plans {
        for mut cells in geometry::cells_of(shifts).filter_map(|it| board.numbers(&cells, it)) {
            cells.sort_unstable();
            all.push(Placement { cells, kind });
        }
    }
    all.sort_unstable();
    Ok(all)
}

fn wrong_area(cells: usize, kinds: &[PieceKind], reuse: bool) -> Option<String> {
    if !reuse {
        let area = |kind: &PieceKind| kind.shape.len() as u64 * u64::from(kind.copies());
        let area: u64 = kinds.iter().map(area).sum();
        let hint = if area * 2 <= cells as u64 { "; without reuse, each is used once" } else { "" };
        return (area != cells as u64)
            .then(|| format!("the board has {cells} cells, but the pieces have {area}{hint}"));
    }
    let mut sizes = Vec::from_iter(kinds.iter().map(|kind| kind.shape.len()));
    sizes.sort_unstable();
    sizes.dedup();
    let mut is_sum = vec![true];
    for area in 1..=cells {
        is_sum.push(sizes.iter().any(|&size| size <= area && is_sum[area - size]));
    }
    let sizes = Vec::from_iter(sizes.iter().map(usize::to_string)).join(" or ");
    (!is_sum[cells])
        .then(|| format!("the board has {cells} cells, which pieces of {sizes} can't add up to"))
}
