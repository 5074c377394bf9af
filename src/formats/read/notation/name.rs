//! What the name of a column or a key says about its field.

use super::words::trim;

/// How words begin that name a kind of rule wherever they stand.
const CONSTRAINTS: &str = "antiking antiknight arrow cage extraregion inequalit killercage kropki \
    littlekiller nonconsecutive palindrome renban sandwich thermo whisper";

/// The same for kinds of puzzle, which may label a puzzle as well as hold its rules.
const VARIANTS: &str = "disjoint hypersud jigsaw killer knight quadruple samurai windoku xsudoku";

/// Words that name rules only as a field's name or a puzzle's type.
const VAGUE: &str = "area blackdot constraint diagonal dot even evencell greaterthan hyper odd \
    oddcell rule ruleset skyscraper sudokux sum variant whitedot x xv";

/// What a field for rules holds when there are none.
const NO_RULES: &[&str] =
    &["", "0", "false", "no", "none", "null", "classic", "standard", "normal"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Name {
    Puzzle,
    Solution,
    Count,
    Regions,
    /// One kind of rule, such as `cages`.
    Constraint,
    /// A word that may name rules, or only a difficulty or a paragraph.
    Rules,
    /// A field whose value may name a kind of puzzle.
    Type,
    Other,
}

impl Name {
    /// Sorts a name, whatever its case, punctuation or plural.
    pub(crate) fn of(name: &str) -> Self {
        if !(2..40).contains(&name.len()) {
            return Self::Other;
        }
        let mut plain = name.to_ascii_lowercase();
        plain.retain(|symbol| symbol.is_ascii_alphanumeric());
        match plain.strip_suffix('s').unwrap_or(&plain) {
            "puzzle" | "quiz" | "quizz" | "quizze" | "question" | "sudoku" | "problem" | "grid"
            | "board" | "given" | "mission" | "input" | "task" => Self::Puzzle,
            "solution" | "answer" => Self::Solution,
            "count" | "solutioncount" | "solutionscount" | "numsolution" | "nsolution"
            | "numberofsolution" => Self::Count,
            "region" => Self::Regions,
            "kind" | "mode" | "type" | "gametype" | "puzzletype" | "sudokutype" => Self::Type,
            own if begins_with(own, CONSTRAINTS) => Self::Constraint,
            own if begins_with(own, VARIANTS) || own != "x" && is_vague(own) => Self::Rules,
            _ => Self::Other,
        }
    }

    /// Whether its field may change what a solution is.
    pub(crate) fn is_rule(self) -> bool {
        matches!(self, Self::Regions | Self::Constraint | Self::Rules | Self::Type)
    }
}

/// Whether a field holds rules: by its name, or in a list or object that names some.
pub(crate) fn has_rules(name: &str, value: &str) -> bool {
    match Name::of(name) {
        Name::Type => rule_in(value).is_some() || value.split([' ', '-', '_', '"']).any(is_vague),
        Name::Regions => value.len() >= 16,
        name if name.is_rule() => !NO_RULES.contains(&&*trim(value).to_lowercase()),
        _ => value.starts_with(['[', '{']) && rule_in(value).is_some(),
    }
}

/// The first word of a text that names a kind of rule or of puzzle.
pub(crate) fn rule_in(text: &str) -> Option<&str> {
    let mut words = text.split(|symbol: char| !symbol.is_ascii_alphabetic());
    words.find(|word| begins_with(word, CONSTRAINTS) || begins_with(word, VARIANTS))
}

fn begins_with(word: &str, starts: &str) -> bool {
    let head = |start: &str| word.get(..start.len()).unwrap_or_default();
    word.len() > 3 && starts.split(' ').any(|start| head(start).eq_ignore_ascii_case(start))
}

fn is_vague(word: &str) -> bool {
    let word = word.strip_prefix("is").unwrap_or(word);
    VAGUE.split(' ').any(|vague| word.eq_ignore_ascii_case(vague))
}

/// The letters of a numbered name.
pub(crate) fn stem(name: &str) -> String {
    name.chars().filter(|symbol| symbol.is_alphabetic()).collect()
}
