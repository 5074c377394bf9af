//! The words for rules: ours, and those of setters and data sets.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::Variant;
use super::rules::CONDITIONS;

/// Other people's words for our rules, after the name that each has here.
const SYNONYMS: &[(&str, &str)] = &[
    ("x", "diagonal"),
    ("windoku", "hyper"),
    ("jigsaw", "irregular nonomino squiggly"),
    ("antiknight", "knight"),
    ("antiking", "king"),
    ("nonconsecutive", "anticonsecutive"),
    ("disjoint", "disjointgroup"),
    ("cage", "killer killercage sumdoku"),
    ("sum", "littlekiller xv"),
    ("thermometer", "thermo inequality greaterthan"),
    ("difference", "kropki consecutive whitedot dot"),
    ("ratio", "blackdot"),
    ("whispers", "germanwhisper"),
    ("between", "betweenline"),
    ("distinct", "extraregion"),
    ("odd", "oddeven evenodd oddcell"),
    ("even", "evencell"),
    ("latin", "latinsquare"),
    ("regionsum", "regionsumline"),
    ("entropic", "entropicline"),
    ("modular", "modularline"),
    ("zipper", "zipperline"),
    ("lockout", "lockoutline"),
    ("slow-thermometer", "slowthermo"),
    ("indexer", "rowindexer columnindexer boxindexer"),
    ("", "antidiagonal antiqueen argyle asterisk calcudoku futoshiki girandola kenken miracle"),
];

/// Words that have other meanings too, so that they name a rule only where one is expected.
const VAGUE: &str = "between clone consecutive diagonal difference distinct dot even hyper \
    irregular king knight latin lockout maximum minimum miracle modular odd ratio skyscraper sum x xv zipper";

/// A word for a kind of rule.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Term {
    /// In its [`plain`] form.
    pub(crate) word: String,
    /// The name of the rule here, or nothing if there is no such rule.
    pub(crate) rule: &'static str,
    pub(crate) is_vague: bool,
}

static TERMS: LazyLock<FxHashMap<String, Term>> = LazyLock::new(|| {
    let own = Variant::ALL.iter().map(|it| it.name()).chain(CONDITIONS.iter().map(|it| it.0));
    let others = SYNONYMS.iter().flat_map(|&(rule, all)| all.split(' ').map(move |it| (rule, it)));
    let entry = |(rule, word): (&'static str, &str)| {
        let (word, is_vague) = (plain(word), VAGUE.split(' ').any(|vague| vague == word));
        (word.clone(), Term { word, rule, is_vague })
    };
    own.map(|name| (name, name)).chain(others).map(entry).collect()
});

/// A name without its letter case, punctuation and plural.
pub(crate) fn plain(name: &str) -> String {
    let mut plain = name.to_ascii_lowercase();
    plain.retain(|symbol| symbol.is_ascii_alphanumeric());
    match (plain.strip_suffix("ies"), plain.strip_suffix('s')) {
        (Some(stem), _) => format!("{stem}y"),
        (_, Some(stem)) if !stem.is_empty() => stem.to_owned(),
        _ => plain,
    }
}

/// The fewest insertions, deletions, changes and swaps of neighbours between two ASCII words.
fn edit_distance(a: &str, b: &str) -> usize {
    let (a, b) = (a.as_bytes(), b.as_bytes());
    let (mut older, mut last) = (Vec::<usize>::new(), Vec::from_iter(0..=b.len()));
    for i in 0..a.len() {
        let mut row = vec![i + 1];
        for j in 0..b.len() {
            let edit = (last[j] + usize::from(a[i] != b[j])).min(last[j + 1].min(row[j]) + 1);
            let is_swap = i > 0 && j > 0 && (a[i], a[i - 1]) == (b[j - 1], b[j]);
            row.push(if is_swap { edit.min(older[j - 1] + 1) } else { edit });
        }
        older = std::mem::replace(&mut last, row);
    }
    last[b.len()]
}

impl Term {
    pub(crate) fn all() -> impl Iterator<Item = &'static Self> {
        TERMS.values()
    }

    /// The term that a name is, in any spelling, and with or without `sudoku` beside it.
    pub(crate) fn of(name: &str) -> Option<&'static Self> {
        // A bare puzzle asks this about its empty remark, and must not wait for the table.
        let word = Some(plain(name)).filter(|word| !word.is_empty())?;
        let word = Some(word.trim_end_matches(char::is_numeric))
            .filter(|it| it.len() > 2)
            .unwrap_or(&word);
        TERMS.get(word.strip_prefix("sudoku").or(word.strip_suffix("sudoku")).unwrap_or(word))
    }

    /// The term that a name is, or is a slip for.
    pub(crate) fn near(name: &str) -> Option<&'static Self> {
        let word = plain(name);
        // A short word is one letter from many others.
        let slips = |term: &Self| match term.word.len() {
            ..6 => 0,
            6..10 => 1,
            _ => 2,
        };
        let distance = |term: &Self| edit_distance(&word, &term.word);
        let is_short_for = |term: &Self| {
            let is_variant = Variant::from_name(term.rule).is_some_and(|it| it != Variant::Classic);
            is_variant && word.len() > 3 && term.word.starts_with(&word)
        };
        // A slip at the start makes another word of a short one, as `killer` and `Miller` show.
        let starts_alike = |term: &Self| {
            term.word.get(..1) == word.get(..1)
                || term.word.len() > 6
                    && word.len() > 5
                    && term.word.ends_with(&word[2..])
                    && distance(term) == 1
        };
        let near = Self::all().filter(|term| starts_alike(term) && word != "sudoku");
        let near = near.filter(|term| {
            is_short_for(term)
                || word.len().abs_diff(term.word.len()) <= slips(term)
                    && distance(term) <= slips(term)
        });
        Self::of(name).or_else(|| near.min_by_key(|term| (distance(term), &term.word)))
    }

    /// The name of the rule that an unknown one most likely means.
    pub(super) fn suggest(name: &str) -> Option<&'static str> {
        let distance = |term: &Self| edit_distance(&plain(name), &term.word);
        let nearest = || Self::all().min_by_key(|term| (distance(term), &term.word));
        let term = Self::near(name).or(nearest().filter(|term| 3 * distance(term) <= name.len()));
        term.map(|term| term.rule).filter(|&rule| !rule.is_empty() && rule != name)
    }

    /// The terms in a text, each with whether it is sure to name a rule there.
    pub(crate) fn find(text: &str) -> Vec<(&'static Self, bool)> {
        let words = text.split(|symbol: char| !symbol.is_ascii_alphanumeric());
        let words = Vec::from_iter(words.filter(|word| (1..24).contains(&word.len())));
        let (mut found, mut rest) = (Vec::new(), &words[..]);
        while let [word, tail @ ..] = rest {
            let is_word = |next: &&&str| next.len() > 1 && !next.contains(char::is_numeric);
            let next = tail.first().filter(|next| is_word(next) || next.eq_ignore_ascii_case("x"));
            let pair = next.and_then(|next| Self::of(&format!("{word}{next}")));
            let single =
                || Self::of(word).map(|it| (it, !it.is_vague || word.len() > it.word.len() + 5));
            found.extend(pair.map(|term| (term, true)).or_else(single));
            rest = &tail[usize::from(pair.is_some())..];
        }
        found
    }
}

#[test]
fn a_swap_of_neighbours_is_one_edit() {
    let pairs =
        [("cage", "cage"), ("cage", "cgae"), ("", "xv"), ("kitten", "sitting"), ("ca", "abc")];
    assert_eq!(pairs.map(|(a, b)| edit_distance(a, b)), [0, 1, 2, 3, 3]);
}
