//! What the name of a column or a key says about its field.

/// How the names of setters' rules begin.
const CONSTRAINTS: &[&str] = &[
    "antiking",
    "antiknight",
    "arrow",
    "cage",
    "extraregion",
    "inequalit",
    "killercage",
    "kropki",
    "littlekiller",
    "nonconsecutive",
    "palindrome",
    "renban",
    "sandwich",
    "thermo",
    "whisper",
];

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
    Other,
}

impl Name {
    /// Sorts a name, whatever its case, punctuation or plural.
    pub(crate) fn of(name: &str) -> Self {
        if !(4..40).contains(&name.len()) {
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
            "rule" | "ruleset" | "constraint" | "variant" | "killer" | "jigsaw" | "diagonal" => {
                Self::Rules
            }
            _ if CONSTRAINTS.iter().any(|start| plain.starts_with(start)) => Self::Constraint,
            _ => Self::Other,
        }
    }

    /// Whether its field may change what a solution is.
    pub(crate) fn is_rule(self) -> bool {
        matches!(self, Self::Regions | Self::Constraint | Self::Rules)
    }
}

/// The letters of a numbered name.
pub(crate) fn stem(name: &str) -> String {
    name.chars().filter(|symbol| symbol.is_alphabetic()).collect()
}
