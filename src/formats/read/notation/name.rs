//! What the name of a column or a key says about its field.

use crate::sudoku::vocabulary::{Term, plain};

/// The last words of names for what a model or a solver gave.
pub(crate) const RESPONSES: &[&str] =
    &["response", "completion", "prediction", "pred", "output", "reply"];
/// The first words of names for what was asked or hoped for.
const REFERENCES: &[&str] = &["input", "prompt", "expected", "true", "gold", "target", "reference"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Name {
    Puzzle,
    Solution,
    Count,
    /// The number of rows.
    Size,
    /// The height and width of a box, or one of them.
    Boxes,
    /// What is never a rule, though it may have the name of one.
    Detail,
    Regions,
    /// One kind of rule, such as `cages`.
    Constraint(&'static Term),
    /// Any rules: written ones, a variant's name, a list, or prose.
    Rules,
    Drawings,
    /// A field whose value may name a kind of puzzle.
    Type,
    Title,
    Other,
}

impl Name {
    /// Sorts a name, whatever its case, punctuation or plural.
    pub(crate) fn of(name: &str) -> Self {
        if !(2..40).contains(&name.len()) {
            return Self::Other;
        }
        let whole = plain(name);
        let without = |starts: &str| starts.split(' ').find_map(|start| whole.strip_prefix(start));
        match without("initial starting start original unsolved").unwrap_or(&whole) {
            "" if whole == "initial" || whole == "unsolved" => Self::Puzzle,
            "puzzle" | "quiz" | "quizz" | "quizze" | "question" | "sudoku" | "problem" | "grid"
            | "board" | "given" | "mission" | "input" | "task" => Self::Puzzle,
            "solution" | "answer" => Self::Solution,
            "count" | "solutioncount" | "solutionscount" | "numsolution" | "nsolution"
            | "numberofsolution" => Self::Count,
            "size" | "gridsize" | "boardsize" | "row" | "height" | "side" => Self::Size,
            "box" | "boxsize" | "boxheight" | "boxwidth" | "boxrow" | "boxcol" => Self::Boxes,
            "difficulty" | "grade" | "level" | "rating" | "symmetry" | "author" | "format" => {
                Self::Detail
            }
            "region" | "area" => Self::Regions,
            "rule" | "ruleset" | "constraint" | "variant" | "variantname" | "variation" => {
                Self::Rules
            }
            "visualelement" | "drawing" | "overlay" | "underlay" => Self::Drawings,
            "kind" | "mode" | "type" | "gametype" | "puzzletype" | "sudokutype" | "category" => {
                Self::Type
            }
            "title" | "name" | "puzzlename" | "label" | "tag" => Self::Title,
            _ => {
                let own = without("is has use").unwrap_or(&whole);
                let begins = |term: &&Term| {
                    (!term.is_vague || term.word.len() > 5) && own.starts_with(&term.word)
                };
                let longest = || Term::all().filter(begins).max_by_key(|term| term.word.len());
                let term = Term::of(own).or_else(longest).filter(|term| term.rule != "classic");
                term.filter(|_| whole.trim_end_matches(char::is_numeric) != "x")
                    .map_or(Self::Other, Self::Constraint)
            }
        }
    }

    /// Whether its field may change what a solution is, whatever the field holds.
    pub(crate) fn is_rule(self) -> bool {
        use Name::*;
        matches!(self, Boxes | Regions | Constraint(_) | Rules | Drawings | Type)
    }
}

/// Whether a name is that of what a model or a solver gave, and not of what was asked or hoped for.
pub(crate) fn is_response(name: &str) -> bool {
    let name = name.to_lowercase();
    RESPONSES.iter().any(|word| name.ends_with(word))
        && !REFERENCES.iter().any(|word| name.starts_with(word))
}

/// The letters of a numbered name.
pub(crate) fn stem(name: &str) -> String {
    name.chars().filter(|symbol| symbol.is_alphabetic()).collect()
}
