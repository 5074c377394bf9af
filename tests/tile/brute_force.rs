//! Random small puzzles, against a backtracker that shares no code with the library.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use dlxs::cover::Solver;
use dlxs::tile::{Puzzle, Rules};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

type Cell = [i32; 3];
type Cells = BTreeSet<Cell>;
type Tiling = BTreeSet<Cells>;
type Motion = fn(Cell) -> Cell;

const SPIN: Motion = |[z, y, x]| [z, x, -y];
const ROLL: Motion = |[z, y, x]| [y, -z, x];
const MIRROR: Motion = |[z, y, x]| [z, y, -x];

const BOXES: [Cell; 10] = [
    [1, 1, 6],
    [1, 2, 5],
    [1, 3, 3],
    [1, 3, 4],
    [1, 4, 4],
    [1, 4, 4],
    [2, 2, 2],
    [2, 2, 3],
    [2, 2, 4],
    [2, 3, 3],
];

/// All that repeated motions make of some sets of cells, each pushed as a whole into the corner.
fn images(sets: Vec<Cells>, motions: &[Motion]) -> BTreeSet<Vec<Cells>> {
    let (mut all, mut waiting) = (BTreeSet::new(), vec![sets]);
    let map = |sets: &[Cells], motion: &dyn Fn(Cell) -> Cell| {
        Vec::from_iter(sets.iter().map(|set| set.iter().copied().map(motion).collect::<Cells>()))
    };
    while let Some(sets) = waiting.pop() {
        let low = [0, 1, 2].map(|axis| sets.iter().flatten().map(|it| it[axis]).min().unwrap());
        let sets = map(&sets, &|cell| [0, 1, 2].map(|axis| cell[axis] - low[axis]));
        if all.insert(sets.clone()) {
            waiting.extend(motions.iter().map(|motion| map(&sets, motion)));
        }
    }
    all
}

fn turns(piece: &Cells, rules: Rules) -> BTreeSet<Cells> {
    let motions: &[Motion] = if rules.one_sided { &[SPIN] } else { &[SPIN, ROLL] };
    images(vec![piece.clone()], motions).into_iter().flatten().collect()
}

/// Covers the first free cell in every way. Each kind of piece is its turns, and how many are left.
fn tile(free: &Cells, kinds: &mut [(BTreeSet<Cells>, Option<u32>)]) -> Vec<Tiling> {
    let Some(first) = free.first() else {
        return Vec::from_iter(kinds.iter().all(|it| it.1.unwrap_or(0) == 0).then(Tiling::new));
    };
    let mut all = Vec::new();
    for kind in 0..kinds.len() {
        let (turns, left) = kinds[kind].clone();
        for turn in turns.iter().filter(|_| left != Some(0)) {
            let shift =
                |cell: &Cell| [0, 1, 2].map(|it| cell[it] - turn.first().unwrap()[it] + first[it]);
            let laid: Cells = turn.iter().map(shift).collect();
            if laid.is_subset(free) {
                kinds[kind].1 = left.map(|left| left - 1);
                all.extend(
                    tile(&(free - &laid), kinds)
                        .into_iter()
                        .map(|rest| &rest | &[laid.clone()].into()),
                );
                kinds[kind].1 = left;
            }
        }
    }
    all
}

/// Every position in space that the motions give a tiling, wherever that leaves the board.
fn class(tiling: &Tiling, motions: &[Motion]) -> Vec<Tiling> {
    Vec::from_iter(
        images(tiling.iter().cloned().collect(), motions).into_iter().map(Tiling::from_iter),
    )
}

fn picture(cells: &Cells) -> String {
    let side = |axis: usize| 0..=cells.iter().map(|it| it[axis]).max().unwrap();
    let row = |z, y| {
        String::from_iter(side(2).map(|x| if cells.contains(&[z, y, x]) { '#' } else { '.' }))
    };
    side(0).map(|z| side(1).map(|y| row(z, y) + "\n").collect::<String>() + "\n").collect()
}

/// A box, perhaps with holes, and the pieces that it falls into when cut at random. Half of the
/// time each hole and cut has a mirror image, so that symmetric tilings are common.
fn random_case(random: &mut impl FnMut(usize) -> usize) -> (Cells, Vec<Cells>) {
    let [layers, rows, columns] = BOXES[random(BOXES.len())];
    let all = (0..layers * rows * columns)
        .map(|it| [it / rows / columns, it / columns % rows, it % columns]);
    let (mut free, mut pieces) = (Cells::from_iter(all), Vec::new());
    let (is_mirrored, largest) = (random(2) == 0, 2 + random(4));
    while let Some(&first) = free.first() {
        let mut piece = Cells::from([first]);
        while piece.len() < largest - random(2) * random(2) {
            let touches =
                |a: &Cell, b: &Cell| (0..3).map(|it| (a[it] - b[it]).abs()).sum::<i32>() == 1;
            let near = Vec::from_iter(
                (&free - &piece).into_iter().filter(|a| piece.iter().any(|b| touches(a, b))),
            );
            let Some(&cell) = near.get(random(near.len().max(1))) else { break };
            piece.insert(cell);
        }
        free = &free - &piece;
        let twin: Cells = piece.iter().map(|&[z, y, x]| [z, y, columns - 1 - x]).collect();
        let mut cut = vec![piece];
        if is_mirrored && twin.is_subset(&free) {
            free = &free - &twin;
            cut.push(twin);
        }
        if cut[0].len() > 1 && pieces.is_empty()
            || random(6) > 0
            || free.is_empty() && pieces.is_empty()
        {
            pieces.extend(cut);
        }
    }
    (pieces.iter().flatten().copied().collect(), pieces)
}

#[test]
fn counts_and_listings_agree_with_brute_force() {
    let (mut generator, solver) = (SplitMix64::seed_from_u64(25), Solver::new().threads(1));
    let mut random = |bound: usize| (generator.next_u64() % bound as u64) as usize;
    let (mut checked, mut with_symmetric, mut handed) = (0, 0, 0);
    while checked < 200 {
        let (board, pieces) = random_case(&mut random);
        let is_flat = board.iter().all(|it| it[0] == 0);
        let rules = Rules { reuse: random(3) == 0, one_sided: is_flat && random(3) == 0 };
        let mut set = BTreeMap::new();
        pieces.iter().for_each(|piece| *set.entry(turns(piece, rules)).or_insert(0) += 1);
        let named = set.iter().enumerate().map(|(name, (turns, copies))| {
            format!("p{name} {copies}\n{}", picture(turns.first().unwrap()))
        });
        let (board_text, pieces_text) = (picture(&board), String::from_iter(named));
        let puzzle =
            Puzzle::new(board_text.parse().unwrap(), &pieces_text.parse().unwrap(), rules).unwrap();
        if !puzzle.tilings().count(&solver, Some(200)).unwrap().is_exact() {
            continue;
        }

        let set =
            BTreeMap::from_iter(set.into_iter().map(|(it, n)| (it, (!rules.reuse).then_some(n))));
        let mirrored = |it: &BTreeSet<Cells>| {
            turns(&it.first().unwrap().iter().copied().map(MIRROR).collect(), rules)
        };
        let reflects = set.iter().all(|(turns, copies)| set.get(&mirrored(turns)) == Some(copies));
        let motions = [Some(SPIN), (!rules.one_sided).then_some(ROLL), reflects.then_some(MIRROR)];
        let motions = Vec::from_iter(motions.into_iter().flatten());
        let tilings = tile(&board, &mut Vec::from_iter(set));
        let (mut class_of, mut sizes) = (BTreeMap::new(), Vec::new());
        let mut class_number = |tiling: &Tiling| {
            let cornered = class(tiling, &[]).remove(0);
            if !class_of.contains_key(&cornered) {
                class_of.extend(class(tiling, &motions).into_iter().map(|it| (it, sizes.len())));
                sizes.push(0);
            }
            sizes[class_of[&cornered]] += 1;
            class_of[&cornered]
        };
        let classes = BTreeMap::from_iter(tilings.iter().map(|it| (it.clone(), class_number(it))));

        let case = format!("{rules:?}\n{board_text}{pieces_text}");
        assert_eq!(
            crate::tile::counts(&puzzle),
            [tilings.len(), sizes.len()].map(|it| it.to_string()),
            "{case}"
        );
        let mut listed = Vec::new();
        let end = puzzle.distinct_tilings().for_each(&solver, |placements| {
            let cells = |(_, cells): (_, &[[usize; 3]])| {
                cells.iter().map(|it| it.map(|it| it as i32)).collect()
            };
            listed
                .push(classes[&puzzle.tiling(placements).pieces().map(cells).collect::<Tiling>()]);
            ControlFlow::Continue(())
        });
        listed.sort_unstable();
        assert_eq!((end, listed), (Ok(()), Vec::from_iter(0..sizes.len())), "{case}");
        checked += 1;
        with_symmetric += usize::from(sizes.iter().any(|&size| size != sizes[0]));
        handed += usize::from(!reflects);
    }
    assert!(with_symmetric > 25 && handed > 10, "{with_symmetric} {handed}");
}
