//! A record's rules are applied, or the record is refused by their name.

use super::cages::Cages;
use super::fault::Cause;
use super::frame::RecordKind;
use super::notation::look::regions;
use super::notation::said::{self, Said};
use super::notation::{Name, Reading};
use super::options::{ReadOptions, jigsaw};
use super::row::{Field, Row};
use crate::formats::setters::{self, Doubt};
use crate::search::sort_by_rank;
use crate::sudoku::notation::{each_rule, is_known};
use crate::sudoku::{Shape, Variant};

/// Gives a puzzle the regions in its record's `fields`, and all that they and its surroundings have
/// `said`.
pub(super) fn apply(
    mut reading: Reading,
    fields: &[Field],
    said: Vec<Said>,
    row: Row,
) -> Result<Reading, Cause> {
    let options = &row.dialect.spelling.options;
    let mut said = [std::mem::take(&mut reading.said), said].concat();
    let has_regions = |said: &Said| matches!(said, Said::Written(it) if it.replace("regionsum", "").contains("regions"));
    match layout(fields, row).filter(|it| it.size() == reading.grid.shape().size()) {
        _ if reading.is_complete || said.iter().any(has_regions) => {}
        Some(layout) if options.needs_regions() => {
            reading = reading.reshaped(&options.applied_to(layout)?);
        }
        None if options.needs_regions() => return Err(Cause::NoRegions),
        Some(layout) if has_layout(reading.grid.shape(), &layout) => {
            said.retain(|said| !matches!(said, Said::Kind(term) if term.rule == "jigsaw"));
        }
        Some(_) if options.verdicts.is_none() && !options.ignores("jigsaw") => {
            return Err(Cause::UnaskedRegions);
        }
        _ => {}
    }
    if said.contains(&Said::All) {
        said.retain(|said| !matches!(said, Said::Kind(_) | Said::Shape(_) | Said::Doubt(_)));
    }
    // A label is checked against the rules that the rest of the record gives.
    sort_by_rank(&mut said, |said| (!matches!(said, Said::Written(_) | Said::Cages(_))).into());
    said.dedup();
    for said in said {
        add(&mut reading, said, options)?;
    }
    Ok(reading)
}

fn add(reading: &mut Reading, said: Said, options: &ReadOptions) -> Result<(), Cause> {
    let shape = reading.grid.shape();
    let (name, cause) = match said {
        Said::Written(rules) => {
            let is_left = |rule: &&str| !is_known(rule) && options.ignores(&said::first_word(rule));
            let (left, kept): (Vec<&str>, Vec<&str>) = each_rule(&rules).partition(is_left);
            reading.grid = setters::with_rules(&reading.grid, &kept.join(";"))?;
            reading.ignored.extend(left.into_iter().map(said::first_word));
            reading.has_own_rules = true;
            return Ok(());
        }
        Said::Cages(list) => {
            match Cages::parse(&list).and_then(|cages| cages.constraints(shape.size())) {
                Ok(cages) => {
                    let shape = shape.clone().with_constraints(cages)?;
                    reading.grid = reading.grid.reshaped(&shape).map_err(setters::Error::from)?;
                    reading.has_own_rules = true;
                    return Ok(());
                }
                Err(cause) => ("cages".to_owned(), cause),
            }
        }
        // Answers are judged under their puzzles' rules, whatever stands beside them.
        _ if options.verdicts.is_some() => return Ok(()),
        Said::All => return Ok(()),
        Said::Kind(term) if shape.has_kind(term) => return Ok(()),
        Said::Kind(term) if options.ignores(term.rule) => (term.rule.to_owned(), Cause::Missing),
        Said::Kind(term) => {
            let variant = Variant::from_name(term.rule).map(Variant::name);
            (term.word.clone(), Cause::Lacks { kind: &term.word, variant })
        }
        Said::Unknown(name) if is_known(&name) => (name.clone(), Cause::Misplaced(name)),
        Said::Unknown(name) => (name.clone(), Cause::unknown(&name)),
        #[cfg(not(feature = "json"))]
        Said::Packed => return Err(setters::Error::NeedsJson.into()),
        Said::Shape(linked) if linked == *shape => return Ok(()),
        Said::Shape(_) => {
            return add(reading, Said::Doubt(Doubt::Drawings("link".into())), options);
        }
        Said::Doubt(Doubt::Drawings(_)) if options.ignores("drawings") => {
            ("drawings".to_owned(), Cause::Missing)
        }
        Said::Doubt(doubt) => {
            reading.doubt = reading.doubt.take().max(Some(doubt));
            return Ok(());
        }
    };
    options.ignores(&name).then(|| reading.ignored.push(name)).ok_or(cause)
}

/// The jigsaw layout in a record's fields.
fn layout(fields: &[Field], row: Row) -> Option<Shape> {
    let spelling = &row.dialect.spelling;
    let may_be_unnamed = spelling.options.needs_regions()
        || !spelling.is_settled()
        || row.kind == RecordKind::Line && !row.dialect.is_paired;
    fields.iter().find_map(|field| match Name::of(&field.name) {
        Name::Regions => jigsaw(&field.text).ok(),
        Name::Puzzle | Name::Solution => None,
        _ => (may_be_unnamed && field.text.len() >= 16).then(|| regions(&field.text))?,
    })
}

fn has_layout(shape: &Shape, layout: &Shape) -> bool {
    shape.cells() == layout.cells()
        && (0..shape.cells()).all(|cell| shape.region_of(cell) == layout.region_of(cell))
}
