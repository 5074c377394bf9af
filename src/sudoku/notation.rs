//! Written rules: how they are told from other text after a puzzle's cells, read and written.

use std::borrow::Cow;

use super::rules::is_own_rule;
use super::vocabulary::Term;
use super::{Cell, Condition, Constraint, ConstraintError, Indexing, Shape, ShapeError, Variant};

/// What parts one rule from the next.
const ENDS: [char; 3] = [';', '\n', '\r'];

impl Shape {
    /// The same shape with more rules, written with `;` or a line end between them. Letter case
    /// and hyphens in a name don't matter, and `#` or `//` begins a comment.
    ///
    /// | rule | example |
    /// |---|---|
    /// | the names of [`Variant`]s | `antiknight`, `x,antiking` |
    /// | a [`Condition`]'s name, its numbers and its cells | `cage 12 A1 A2`, `odd R5C5` |
    /// | indexers of a `row`, a `column` or a `box` | `indexer column A1 B1` |
    /// | a user's own | `pairs 1-2 2-4 A1 A2`, `regex 1.*9 A1 A2 A3`, `sum 0 2*A1 -A2` |
    /// | other boxes, or a label for each cell's region | `box 3 2`, `regions AAABABBBCCDDCCDD` |
    pub fn with_rules(self, rules: &str) -> Result<Self, ShapeError> {
        let (mut shape, mut constraints) = (self, Vec::new());
        let mut indexers = Vec::new();
        for rule in each_rule(rules) {
            if let Some(own) = Constraint::own(rule)? {
                constraints.push(own);
                continue;
            }
            let rule = &*with_joined_name(rule);
            let words = Vec::from_iter(words(rule));
            let [name, words @ ..] = &words[..] else { continue };
            let numbers: Vec<u32> = words.iter().map_while(|word| word.parse().ok()).collect();
            match (name.to_ascii_lowercase().as_str(), variants(rule), words, &numbers[..]) {
                (_, Some(all), ..) => shape = all.into_iter().try_fold(shape, Self::and_variant)?,
                ("box", _, [_, _], &[height, width]) => {
                    shape =
                        shape.with_layout_of(Self::with_boxes(height as usize, width as usize)?)?;
                }
                ("regions", ..) => {
                    shape = shape.with_layout_of(Self::jigsaw(words.concat().as_bytes())?)?;
                }
                ("indexer", _, [kind, cells @ ..], []) if !cells.is_empty() => {
                    let needs = "`row`, `column`, `box` or a number, then cells";
                    let kind = Indexing::from_name(kind);
                    let kind = kind.ok_or(ConstraintError::Malformed("indexer", needs))?;
                    indexers.extend(cells_named(cells)?.into_iter().map(|cell| (kind, cell)));
                }
                _ if !is_known(rule) && !rule.contains(char::is_numeric) => {
                    return Err(ConstraintError::unknown(rule).into());
                }
                _ => {
                    let condition = Condition::from_words(spelling(name), &numbers)?;
                    let cells = cells_named(&words[numbers.len()..])?;
                    constraints.push(Constraint::new(condition, cells));
                }
            }
        }
        // Only now are the boxes known.
        for (kind, cell) in indexers {
            constraints.push(kind.at(cell, &shape)?);
        }
        shape.with_constraints(constraints)
    }

    /// The rules, as [`with_rules`](Self::with_rules) reads them. They are empty for a classic grid
    /// with the usual boxes.
    pub fn rules(&self) -> String {
        let usual = Self::with_size(self.size()).ok().and_then(|usual| usual.boxes());
        let label = |cell| char::from(b'A' + self.region_of(cell) as u8);
        let layout = match self.boxes() {
            _ if self.has(Variant::Latin) => None,
            None => Some(format!("regions {}", (0..self.cells()).map(label).collect::<String>())),
            boxes if boxes == usual => None,
            Some((height, width)) => Some(format!("box {height} {width}")),
        };
        let variants = self.variants().filter(|&variant| variant != Variant::Jigsaw);
        let rules = (layout.into_iter())
            .chain(variants.map(|variant| variant.name().to_owned()))
            .chain(self.constraints().iter().map(Constraint::to_string));
        rules.collect::<Vec<_>>().join("; ")
    }

    /// Whether it has a rule of the kind that a term names.
    pub(crate) fn has_kind(&self, term: &Term) -> bool {
        let has = |name| self.constraints().iter().any(|it| it.condition().name() == name);
        match Variant::from_name(term.rule) {
            Some(Variant::Classic) => true,
            // Setters' formats give these as extra regions.
            Some(own @ (Variant::Diagonal | Variant::Windoku)) => self.has(own) || has("distinct"),
            Some(variant) => self.has(variant),
            None => has(term.rule),
        }
    }
}

/// The rules of a text one by one, without their comments.
pub(crate) fn each_rule(rules: &str) -> impl Iterator<Item = &str> {
    let rules = rules.split(['\n', '\r']).flat_map(|line| without_comment(line).split(';'));
    rules.map(str::trim).filter(|rule| !rule.is_empty())
}

/// Whether a rule begins with a name that [`Shape::with_rules`] knows.
pub(crate) fn is_known(rule: &str) -> bool {
    let rule = &*with_joined_name(rule);
    let name = words(rule).next().unwrap_or_default();
    variants(rule).is_some()
        || is_layout(name)
        || is_own_rule(name)
        || spelling(name).parse::<Condition>().is_ok()
}

/// A rule with a hyphen in its name, if that is two words such as `double arrow`.
fn with_joined_name(rule: &str) -> Cow<'_, str> {
    let is_word = |word: &str| word.bytes().all(|byte| byte.is_ascii_alphabetic());
    let name = Vec::from_iter(rule.split(' ').take(2).filter(|word| is_word(word)));
    let is_split = name.len() == 2 && Term::of(&name.concat()).is_some();
    if is_split { rule.replacen(' ', "-", 1).into() } else { rule.into() }
}

/// Cuts a text that has written rules into what comes before them, the rules, and what follows the
/// quote that closes them.
pub(crate) fn split_rules(text: &str) -> Option<[&str; 3]> {
    let (before, rules) = text.split_at(start_of_rules(text)?);
    let quote = rules.find(['"', '\'']).filter(|&at| before.contains(&rules[at..=at]));
    // Further rules after the quote must not be lost, so they are left in to be refused.
    let end = quote.filter(|&at| start_of_rules(&rules[at..]).is_none()).unwrap_or(rules.len());
    Some([before, &rules[..end], &rules[end..]])
}

/// The place of the first `;` or line end that comes before a rule.
fn start_of_rules(text: &str) -> Option<usize> {
    let (mut line_start, mut survey) = (0, None);
    let first = text.match_indices(ENDS).find(|&(at, end)| {
        if end != ";" {
            (line_start, survey) = (at + 1, None);
        }
        let rule = text[at + 1..].split(['\n', '\r', ';', '"']).next().unwrap_or_default();
        // A line that begins with a dot goes on with ISS text.
        if !rule.contains(char::is_alphabetic)
            || end != ";" && (rule.trim_start().starts_with('.') || !names_rule(rule))
        {
            return false;
        }
        let (comment, has_blanks) = *survey.get_or_insert_with(|| {
            let line = text[line_start..].split(['\n', '\r']).next().unwrap_or_default();
            let mut cells = line.split(';').filter(|cell| cell.trim().len() < 3);
            (line_start + without_comment(line).len(), cells.nth(3).is_some())
        });
        // Among cells with semicolons between them, `x` is a blank. And a row of a large grid may
        // look like a word and cells.
        at <= comment && !(has_blanks && rule.trim().len() == 1) && is_rule(rule, at.isqrt().max(9))
    });
    first.map(|(at, _)| at)
}

/// Whether a text is meant as one rule for a grid of this side, and not as an id, a rating or prose.
pub(crate) fn is_rule(text: &str, side: usize) -> bool {
    let text = without_comment(text).trim();
    let tokens = Vec::from_iter(tokens(text).take(64));
    let [name, rest @ ..] = &tokens[..] else { return false };
    let has_digit = |word: &&str| word.contains(|symbol: char| symbol.is_ascii_digit());
    // The names of conditions need something to follow, and are ordinary words without it.
    let is_variant = |term: &Term| Variant::from_name(term.rule).is_some();
    let is_name = |name: &str| {
        name.trim_matches(|symbol: char| !symbol.is_alphanumeric()) == name
            && Term::near(name).is_some_and(|term| !term.is_vague || is_variant(term))
    };
    let has_numbers = !rest.is_empty() && rest.iter().all(has_digit);
    let has_cell = || rest.iter().any(|word| Cell::from_name(word).is_some());
    // As in `sandwich 10 row A`, or what is left of a cell's name.
    let is_place = |word: &&str| {
        has_digit(word)
            || word.len() <= 2 && !word.contains(char::is_lowercase)
            || word.len() == 2 && word.starts_with(char::is_uppercase) && has_cell()
            || ["row", "col", "column"].contains(&&*word.to_ascii_lowercase())
    };
    has_cells(text, side)
        || is_layout(name) && (rest.len() == 1 || has_numbers)
        || !rest.is_empty()
            && rest.iter().all(is_place)
            && name.len() > 1
            && Term::near(name).is_some()
        || has_digit(&text) && words(text).skip(1).all(|word| is_place(&word)) && is_known(text)
        || is_name(text)
        || words(text).all(is_name) && words(text).any(|name| name.len() > 1)
        || text.contains(',') && text.split(',').any(|name| name.len() > 2 && is_name(name.trim()))
}

/// Whether a text has a word for a rule or a layout.
pub(crate) fn names_rule(text: &str) -> bool {
    tokens(text).any(|word| word.len() > 1 && (Term::near(word).is_some() || is_layout(word)))
        || Term::find(text).iter().any(|&(_, is_sure)| is_sure)
        || is_own(text)
}

/// Whether a text is a user's own rule, whose cells may come after any number of other signs.
fn is_own(text: &str) -> bool {
    let mut words = words(text);
    let has_signs = |word: &str| word.contains(['-', '*', '+', '[', '(', '|']);
    words.next().is_some_and(is_own_rule)
        && (words.next().is_some_and(has_signs) || words.any(|it| Cell::from_name(it).is_some()))
}

/// Whether a text is a word followed by the names of cells, with any numbers between. More words
/// make it prose, unless one is a rule's or the cells are several.
pub(crate) fn has_cells(text: &str, side: usize) -> bool {
    if is_own(text) {
        return true;
    }
    let is_cell = |word: &str| {
        let is_short = word.len() <= 3 && !word[1..].starts_with('0') || word.contains(['C', 'c']);
        is_short && Cell::from_name(word).is_some_and(|it| it.row().max(it.column()) < side)
    };
    let tokens = Vec::from_iter(tokens(text).take(64));
    let Some(first) = (1..tokens.len()).find(|&at| is_cell(tokens[at])) else { return false };
    let (words, cells) = tokens.split_at(first);
    let is_number = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit());
    let is_one_word = words[1..].iter().all(is_number) && !is_number(&words[0]);
    let are_several = cells.len() > 1 && cells.iter().all(|cell| is_cell(cell));
    let is_named = || Term::find(&words.join(" ")).iter().any(|&(_, is_sure)| is_sure);
    // Dots are the blanks of a lettered grid, unless they follow a word and are in a pattern.
    let may_be_cells = text.trim_end_matches('.').contains('.')
        && !(are_several && words[0].bytes().filter(u8::is_ascii_lowercase).count() > 2);
    (is_one_word || are_several) && !may_be_cells || is_named()
}

/// A line up to its comment. `#12` may be an id, and none begins in an address.
pub(crate) fn without_comment(line: &str) -> &str {
    let (mut in_address, last_end) = (false, line.rfind(';'));
    let begins = |&at: &usize| {
        let rest = &line.as_bytes()[at..];
        in_address = rest.starts_with(b"://") || in_address && !b" \t;\"".contains(&rest[0]);
        match rest {
            _ if in_address => false,
            [b'#', b'0'..=b'9' | b'.' | b'#', ..] => last_end < Some(at),
            [b'#', ..] | [b'/', b'/', ..] => true,
            _ => false,
        }
    };
    &line[..(0..line.len()).find(begins).unwrap_or(line.len())]
}

pub(super) fn words(rule: &str) -> impl Iterator<Item = &str> {
    rule.split(|symbol: char| symbol.is_whitespace() || symbol == ',').filter(|it| !it.is_empty())
}

pub(super) fn cells_named(names: &[&str]) -> Result<Vec<Cell>, ConstraintError> {
    let cell = |&name: &&str| Cell::from_name(name).ok_or_else(|| ConstraintError::unknown(name));
    names.iter().map(cell).collect()
}

fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split(|symbol: char| !symbol.is_ascii_alphanumeric()).filter(|it| !it.is_empty())
}

fn is_layout(name: &str) -> bool {
    name.eq_ignore_ascii_case("box") || name.eq_ignore_ascii_case("regions")
}

/// Our spelling of a name that differs from it only in letter case and punctuation.
fn spelling(name: &str) -> &str {
    let letters = |name: &str| tokens(name).collect::<String>().to_ascii_lowercase();
    Term::of(name).map(|term| term.rule).filter(|own| letters(own) == letters(name)).unwrap_or(name)
}

/// The variants that a rule lists, if it has nothing else.
fn variants(rule: &str) -> Option<Vec<Variant>> {
    let variant = |name: &str| Variant::from_name(spelling(name));
    variant(rule).map(|only| vec![only]).or_else(|| words(rule).map(variant).collect())
}
