//! What a field, a title or a comment says about the rules of its puzzle.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use super::name::Name;
use super::value::Node;
use super::words::trim;
use crate::formats::read::source::{Cursor, to_ascii};
use crate::formats::setters::{self, Doubt};
use crate::sudoku::notation::{
    each_rule, has_cells, is_rule, names_rule, split_rules, without_comment,
};
use crate::sudoku::vocabulary::{Term, plain};
use crate::sudoku::{Shape, Variant};

/// The words of a field for rules that has none.
const NO_RULES: &str = "0 box classic column default false na nan no none normal null original plain regular row \
    standard sudoku vanilla";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Said {
    /// Rules in our own notation.
    Written(String),
    /// A list of cages.
    Cages(String),
    /// That the puzzle is of this kind.
    Kind(&'static Term),
    /// That it has the rules of this shape, as a link beside it shows.
    Shape(Shape),
    /// A link that may carry rules, and can't be unpacked.
    #[cfg(not(feature = "json"))]
    Packed,
    /// Rules under this name, in a form that is not read.
    Unknown(String),
    Doubt(Doubt),
    /// That the puzzle's own text has all of its rules.
    All,
}

const PROSE: Said = Said::Doubt(Doubt::Prose);

/// What a record's own field says.
pub(crate) fn by_field(name: &str, value: &str) -> Vec<Said> {
    let (bare, is_nested) = (trim(value), value.trim_start().starts_with(['[', '{', '(']));
    let is_empty = |word: &str| {
        let is_size = word.contains('x') && word.starts_with(char::is_numeric);
        word.is_empty() || is_size || NO_RULES.split(' ').any(|no| plain(word) == no)
    };
    if bare.is_empty() || !is_nested && bare.split([' ', '_', '-']).all(is_empty) {
        return Vec::new();
    }
    let is_true = ["1", "true", "yes"].iter().any(|word| bare.eq_ignore_ascii_case(word));
    vec![match Name::of(name) {
        Name::Puzzle | Name::Solution | Name::Count | Name::Size | Name::Boxes | Name::Detail => {
            return Vec::new();
        }
        Name::Regions if bare.len() < 16 => return Vec::new(),
        Name::Regions => return kinds("jigsaw"),
        Name::Constraint(term) if is_true && is_flag(term) => Said::Kind(term),
        Name::Constraint(term) if term.rule == "cage" && is_nested => Said::Cages(value.into()),
        Name::Constraint(term)
            if term.is_vague && !is_nested && !has_cells(&format!("a {bare}"), 25) =>
        {
            return Vec::new();
        }
        Name::Constraint(_) => Said::Unknown(name.into()),
        Name::Drawings => Said::Doubt(Doubt::Drawings(name.into())),
        Name::Rules if is_nested => {
            let inner = members(value, "rules");
            let is_data = inner.is_empty() && bare.contains(|it: char| ('1'..='9').contains(&it));
            return if is_data { vec![Said::Unknown(name.into())] } else { inner };
        }
        Name::Rules if each_rule(value).any(|rule| is_rule(rule, 25)) => {
            Said::Written(value.into())
        }
        Name::Rules if is_rule(&bare.replace(" and ", ",").replace(['+', '&'], ","), 25) => {
            Said::Written(bare.replace(" and ", ",").replace(['+', '&'], ","))
        }
        Name::Rules if bare.split_whitespace().count() > 2 => PROSE,
        Name::Rules if bare.parse::<f64>().is_ok() => return Vec::new(),
        Name::Rules => Said::Unknown(bare.replace(' ', "-")),
        Name::Other
            if is_nested
                && bare.contains("cells")
                && bare.contains("sum")
                && !bare[1..].contains(": {") =>
        {
            Said::Cages(value.into())
        }
        Name::Type if Term::of(bare).is_some_and(|term| !is_superlative(term)) => {
            return Vec::from_iter(Term::of(bare).map(Said::Kind));
        }
        Name::Type | Name::Title if !is_nested => return kinds(bare),
        Name::Type | Name::Title | Name::Other if is_nested => return members(value, name),
        _ if has_cells(bare, 25) && names_rule(bare) => Said::Written(value.into()),
        _ => return by_remark(value),
    }]
}

/// What a text says that has no name and may be anything: an id, a rating, a link or prose.
pub(crate) fn by_remark(text: &str) -> Vec<Said> {
    if setters::is_link(text.trim()) {
        let shape = setters::decode(text.trim()).map(|it| it.grid.shape().clone());
        #[cfg(not(feature = "json"))]
        if shape == Err(setters::Error::NeedsJson) {
            return vec![Said::Packed];
        }
        return vec![shape.map_or(PROSE, Said::Shape)];
    }
    let (own, mut said) = (without_comment(text), by_comment(text));
    // A stray space or quote has cut it from the rest of its puzzle.
    let is_stray = |word: &str| setters::iss::has_trace(word) && !word.contains("://");
    if own.split([' ', '\t', '"']).any(is_stray) {
        said.push(Said::Unknown("stray-ISS-text".into()));
    }
    let addresses = own.split([' ', '\t', ';', '"']).filter(|word| word.contains("://"));
    let queries = addresses.flat_map(|address| address.split(['?', '#', '&']).skip(1));
    let pieces = own.split([';', ',', '\t', '|']).chain(queries);
    for (name, value) in pieces.filter_map(|it| it.split_once([':', '='])) {
        let name = name.split_whitespace().last().unwrap_or_default();
        if matches!(Name::of(name), Name::Rules | Name::Type) {
            said.extend(from_afar(by_field(name, value)));
        }
    }
    for piece in own.split([';', ',', '\t', '|', ':', '/', '.', '?', '"']).map(str::trim) {
        let label = piece.trim_matches(|symbol: char| !symbol.is_ascii_alphabetic());
        if has_cells(piece, 25) && names_rule(piece) {
            said.push(Said::Unknown(first_word(piece)));
        } else if let Some(term) = Term::of(label).filter(|it| is_flag(it) && it.word.len() > 1)
            && !["king", "knight"].contains(&&*term.word)
        {
            said.push(Said::Kind(term));
        }
    }
    said
}

/// A comment gives no rule, but may describe one.
pub(crate) fn by_comment(text: &str) -> Vec<Said> {
    let tells = |&(term, is_sure): &(&Term, bool)| {
        term.rule != "classic" && (is_sure || term.word.len() > 3 && is_flag(term))
    };
    let is_field = |(at, _): (usize, &str)| {
        let is_gap = |symbol: char| !symbol.is_ascii_alphanumeric();
        let name = text[..at].trim_end().rsplit(is_gap).next().unwrap_or_default();
        let value = text[at + 1..].trim_start().split(is_gap).next().unwrap_or_default();
        matches!(Name::of(name), Name::Rules | Name::Type) && !by_field(name, value).is_empty()
    };
    let has_rules = text.to_ascii_lowercase().contains("rules:")
        || text.match_indices([':', '=']).any(is_field);
    Vec::from_iter((has_rules || Term::find(text).iter().any(tells)).then_some(PROSE))
}

/// What a line above or below puzzles says.
pub(crate) fn by_title(text: &str) -> Vec<Said> {
    match text.split_once([':', '=']).map(|(name, value)| (name.trim(), value)) {
        _ if each_rule(text).any(|rule| has_cells(rule, 25) && names_rule(rule)) => {
            vec![Said::Unknown(first_word(text))]
        }
        _ if text.contains(';') && each_rule(text).all(|rule| is_rule(rule, 25)) => {
            from_afar(vec![Said::Written(text.into())])
        }
        Some((name, value)) if Name::of(name).is_rule() || Name::of(name) == Name::Detail => {
            from_afar(by_field(name, if trim(value).is_empty() { "[...]" } else { value }))
        }
        _ if Name::of(&first_word(text)) == Name::Regions => kinds("jigsaw"),
        _ => Some(kinds(text)).filter(|all| !all.is_empty()).unwrap_or_else(|| by_comment(text)),
    }
}

/// What is said of several puzzles, or deep inside one, is checked but never applied: it may not be
/// meant for this one, and would be lost when a record is copied.
pub(crate) fn from_afar(said: Vec<Said>) -> Vec<Said> {
    let checked = |said: Said| match said {
        Said::Written(rules) => {
            let names = each_rule(&rules).flat_map(|rule| rule.split(','));
            let kind = |name: &str| Term::near(name).filter(|_| !name.contains(char::is_numeric));
            let unknown = |name| Said::Unknown(first_word(name));
            names.map(|name| kind(name).map_or_else(|| unknown(name), Said::Kind)).collect()
        }
        Said::Cages(_) => vec![Said::Unknown("cages".into())],
        said => vec![said],
    };
    said.into_iter().flat_map(checked).collect()
}

/// Whether the text beside a puzzle's cells says nothing, by a test that is quick where it does not.
#[inline]
pub(crate) fn is_silent(text: &[u8]) -> bool {
    /// The first letters of each word that may matter.
    static STARTS: LazyLock<FxHashSet<[u8; 4]>> = LazyLock::new(|| {
        let words = Term::all()
            .map(|term| &*term.word)
            .chain(["http", "non", "rule", "sudoku", "type", "variant"]);
        words.map(|word| start(word.as_bytes())).collect()
    });
    fn start(word: &[u8]) -> [u8; 4] {
        std::array::from_fn(|at| word.get(at).map_or(0, u8::to_ascii_lowercase))
    }
    if text.iter().fold(true, |all, &byte| all & (byte < b'A')) {
        return true;
    }
    let mut words = text.split(|byte| !byte.is_ascii_alphabetic()).filter(|word| word.len() > 1);
    let may_matter = text.len() > 160
        || text.iter().any(|&byte| b";~%".contains(&byte) || !byte.is_ascii())
        || words.any(|word| STARTS.contains(&start(word)));
    !may_matter || {
        let text = to_ascii(text);
        let has_link = text.split([',', ';', '\t', ' ', '"']).any(setters::is_link);
        !has_link
            && split_rules(&format!("{:81}{text}", "")).is_none()
            && by_remark(&text).is_empty()
    }
}

/// The kinds that a label names. A vague word counts if there is no other.
pub(crate) fn kinds(label: &str) -> Vec<Said> {
    let alone = Term::near(label).filter(|_| label.len() > 1 && !label.contains('.'));
    let alone = alone.filter(|term| is_flag(term));
    let named = Term::find(label)
        .into_iter()
        .filter(|&(term, is_sure)| is_sure && !is_superlative(term))
        .map(|(term, _)| term);
    alone.map_or_else(|| named.map(Said::Kind).collect(), |term| vec![Said::Kind(term)])
}

/// What the items of a list or object say. Those that have no key go by `name`.
fn members(text: &str, name: &str) -> Vec<Said> {
    let text = text.trim_start();
    let value = Node::parse(&mut Cursor::over(text.as_bytes()), 0, b"\0").ok();
    let items = value.iter().flat_map(|value| &value.items);
    let items =
        items.filter(|item| !item.key.is_empty() || item.raw.iter().any(u8::is_ascii_alphabetic));
    let says =
        |item: &Node| by_field(if item.key.is_empty() { name } else { &item.key }, &item.text());
    let is_list_of_rules = name == "rules" && items.clone().all(|item| item.key.is_empty());
    let said = items.flat_map(says).collect();
    if is_list_of_rules { said } else { from_afar(said) }
}

/// In a title, these speak of the number of clues.
fn is_superlative(term: &Term) -> bool {
    ["minimum", "maximum"].contains(&term.rule)
}

/// Whether a term can be all there is to say of a rule.
fn is_flag(term: &Term) -> bool {
    !term.is_vague || Variant::from_name(term.rule).is_some()
}

pub(crate) fn first_word(text: &str) -> String {
    let mut words = text.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '-');
    words.find(|word| word.starts_with(char::is_alphabetic)).unwrap_or_default().to_owned()
}
