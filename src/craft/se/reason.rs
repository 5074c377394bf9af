//! A deduction as a step, with its proof in words.

use super::deduction::{Chain, Deduction, Literal, Proof, Sequel, Support};
use super::matrix::{self, CELL, Candidate, Cells, Item, Unit, unit_and_digit};
use super::position::Position;
use crate::craft::scale::Technique;
use crate::craft::step::Step;
use crate::craft::wording::{UnitName, list, losses, symbol};
use crate::search::ones;
use crate::sudoku::Cell;

const GRAVE: &str =
    "every cell and digit is left with two choices, which a single solution does not allow,";

pub(super) fn cell(index: usize) -> Cell {
    Cell::at(index, 9)
}

/// A candidate as the public API gives it, with its digit from 1.
pub(super) fn cell_and_digit(candidate: Candidate) -> (Cell, u8) {
    (cell(matrix::cell_of(candidate)), matrix::digit_of(candidate) as u8 + 1)
}

fn cells(cells: Cells) -> String {
    list(cells.iter().map(cell), "and")
}

fn unit(unit: Unit) -> UnitName {
    UnitName(["box", "row", "column"][unit / 9], unit % 9)
}

fn units(items: &[Item]) -> String {
    list(items.iter().map(|&item| unit(unit_and_digit(item).0)), "and")
}

/// The step that a deduction is in the position before it.
pub(super) fn step(deduction: &Deduction, before: &Position) -> Step {
    let placed = deduction.placed.map(cell_and_digit);
    let eliminated = Vec::from_iter(deduction.removed.iter().map(cell_and_digit));
    let conclusion = match placed {
        Some((cell, digit)) => format!("{cell} = {}", symbol(digit)),
        None => losses(&eliminated),
    };
    let reason = match deduction.proof {
        Proof::Single(_) => format!("{conclusion}, {}", proof(deduction)),
        _ => format!("{}, so {conclusion}", proof(deduction)),
    };
    let (technique, rating) = (deduction.technique.name(), Some(deduction.rank.rating));
    let cells = involved(deduction, before).iter().map(cell).collect();
    Step { technique, rating, placed, eliminated, cells, is_mistake: false, reason }
}

/// The cells of its pattern or its chains.
fn involved(deduction: &Deduction, position: &Position) -> Cells {
    match &deduction.proof {
        Proof::Single(item) => position.candidates(*item).map(matrix::cell_of).collect(),
        Proof::Subset { base, .. } => {
            base.iter().flat_map(|&item| position.candidates(item)).map(matrix::cell_of).collect()
        }
        &Proof::Wing { pivot, pincers: [one, other], .. } => Cells::from_iter([pivot, one, other]),
        &Proof::Aligned { cells, excluders } => cells | excluders,
        &Proof::Deadly { cells, sequel, .. } => match sequel {
            Sequel::Naked { cells: more, .. } | Sequel::Hidden { cells: more, .. } => cells | more,
            Sequel::Rivals | Sequel::Locked { .. } => cells,
        },
        Proof::Cycle(_) | Proof::Refutation(_) | Proof::Cases { .. } => {
            let links = deduction.chains().iter().flatten();
            links.map(|(literal, _)| matrix::cell_of(literal.candidate)).collect()
        }
    }
}

fn proof(deduction: &Deduction) -> String {
    match &deduction.proof {
        &Proof::Single(item) if deduction.technique == Technique::LastCell => {
            format!("the last empty cell of {}", units(&[item]))
        }
        &Proof::Single(item) => last(item),
        Proof::Subset { base, cover, single: None } => subset(base, cover),
        &Proof::Subset { ref base, ref cover, single: Some(item) } => {
            let (subset, digit) = (subset(base, cover), digits_of(&[item]));
            format!("{subset}, which leaves one place for {digit} in {}", units(&[item]))
        }
        &Proof::Wing { pivot, pincers, digit } => {
            let is_xyz = deduction.technique == Technique::XyzWing;
            let holders = list(pincers.into_iter().chain(is_xyz.then_some(pivot)).map(cell), "or");
            format!("whatever {} holds, {holders} is {}", cell(pivot), digit_words(digit))
        }
        &Proof::Aligned { cells: filled, excluders } => {
            let (filled, excluders) = (cells(filled), list(excluders.iter().map(cell), "or"));
            format!("{filled} must not be filled so as to leave {excluders} with no candidate")
        }
        &Proof::Deadly { cells: pattern, guardians, sequel } => {
            let guardians = list(guardians.iter().map(|c| literal_words(Literal::on(c))), "or");
            let danger = match deduction.technique {
                Technique::BivalueUniversalGrave => GRAVE.to_owned(),
                _ => format!("{} could swap two digits for a second solution", cells(pattern)),
            };
            format!("{danger} unless {guardians}{}", sequel_words(sequel))
        }
        Proof::Cycle(chain) => {
            let first = literal_words(chain[0].0.negated());
            format!("{}; and if {first}, the reverse of each holds", chain_words(chain))
        }
        Proof::Refutation(chain) => format!("{}, a contradiction", chain_words(chain)),
        Proof::Cases { item, chains } => {
            let chains: Vec<String> = chains.iter().map(chain_words).collect();
            let whole = match *item {
                None => "there is no other case".to_owned(),
                Some(item) if matrix::kind_of(item) == CELL => {
                    format!("{} has no other candidate", cell(item))
                }
                Some(item) => {
                    format!("{} has no other place for {}", units(&[item]), digits_of(&[item]))
                }
            };
            format!("{}; {whole}", chains.join("; "))
        }
    }
}

fn subset(base: &[Item], cover: &[Item]) -> String {
    let as_cells = |items: &[Item]| cells(items.iter().copied().collect());
    if matrix::kind_of(base[0]) == CELL {
        format!("{} use up {} in {}", as_cells(base), digits_of(cover), units(&cover[..1]))
    } else if matrix::kind_of(cover[0]) == CELL {
        let digits = digits_of(base);
        format!("in {}, {digits} fit only {}", units(&base[..1]), as_cells(cover))
    } else {
        let (plural, verb) = if base.len() == 1 { ("", "lies") } else { ("s", "lie") };
        let digit = digits_of(&base[..1]);
        format!("the {digit}{plural} of {} {verb} in {}", units(base), units(cover))
    }
}

fn sequel_words(sequel: Sequel) -> String {
    let digits = |mask: u16| list(ones(mask).map(digit_words), "and");
    match sequel {
        Sequel::Rivals => String::new(),
        Sequel::Naked { unit: at, cells: others, digits: mask } => {
            format!("; with {}, that uses up {} in {}", cells(others), digits(mask), unit(at))
        }
        Sequel::Hidden { unit: at, cells: others, digits: mask } => format!(
            "; that leaves {} only one of those cells in {}, and {}",
            digits(mask),
            unit(at),
            cells(others)
        ),
        Sequel::Locked { unit: at, digit } => {
            format!(
                "; the {} of {} takes the other of those two cells",
                digit_words(digit),
                unit(at)
            )
        }
    }
}

/// "if A1 is 5, then A3 is not 5, A3 is 7 (its only candidate), ...". A candidate that is false
/// because an earlier one is true needs no remark.
fn chain_words(chain: &Chain) -> String {
    let share_a_lemma = |(_, one): &(_, Support), (_, other): &(_, Support)| {
        matches!(one, Support::Lemma(_)) && one == other
    };
    let links = chain[1..].chunk_by(share_a_lemma).map(|links| {
        let literals: Vec<_> = links.iter().map(|link| literal_words(link.0)).collect();
        let literals = literals.join(" and ");
        match &links[0].1 {
            Support::Assumed | Support::Rival => literals,
            Support::Last(item) => format!("{literals} ({})", last(*item)),
            Support::Lemma(lemma) => {
                format!("{literals} ({}: {})", lemma.technique, proof(lemma))
            }
        }
    });
    let (assumed, links) = (literal_words(chain[0].0), links.collect::<Vec<_>>().join(", "));
    format!("if {assumed}, then {}", if links.is_empty() { &assumed } else { &links })
}

/// Why an item's last candidate is true.
fn last(item: Item) -> String {
    match matrix::kind_of(item) {
        CELL => "its only candidate".to_owned(),
        _ => format!("the only place for it in {}", units(&[item])),
    }
}

fn literal_words(Literal { candidate, holds }: Literal) -> String {
    let (cell, digit) = cell_and_digit(candidate);
    format!("{cell} is {}{}", if holds { "" } else { "not " }, symbol(digit))
}

fn digit_words(digit: usize) -> char {
    symbol(digit as u8 + 1)
}

fn digits_of(items: &[Item]) -> String {
    list(items.iter().map(|&item| digit_words(unit_and_digit(item).1)), "and")
}
