//! What solvers print in place of a grid.

use num_bigint::BigUint;

use crate::search::{Count, Stop};

/// The empty 9x9 grid's count has this many digits. A longer number is more likely a broken grid.
const LONGEST_COUNT: usize = 22;

const NONE_WORDS: &[&str] = &["none", "null", "false", "-1", "unsat", "invalid"];
const NONE_PHRASES: &[&str] = &[
    "no solution",
    "not possible",
    "impossible",
    "unsolvable",
    "unsolveable",
    "not solvable",
    "unsatisfiable",
    "cannot be solved",
    "can't be solved",
    "invalid puzzle",
    "invalid sudoku",
];
const SEVERAL_PHRASES: &[&str] =
    &["multiple", "not unique", "non-unique", "non unique", "nonunique", "more than one"];
const GAVE_UP_WORDS: &[&str] = &["timeout", "timed out", "more", "unknown", "error"];
/// Beside any of these, a verdict is only how far the search got.
const CUT_SHORT_PHRASES: &[&str] =
    &["timeout", "timed out", "time limit", "gave up", "aborted", "interrupted", "so far"];
const UPPER_BOUNDS: &[&str] = &["at most", "fewer than", "less than", "up to", "< ", "<="];
/// What a solver puts before each answer, as in `Solution: None` or `Case #3: none`.
const LABELS: &[&str] = &["solution", "answer", "result", "case", "puzzle", "sudoku", "grid"];
/// How the lines of qqwing's `--stats` and `--timer` start.
const CHATTER: &[&str] = &["number of ", "time:", "difficulty:"];

#[derive(Debug, PartialEq)]
pub(super) enum Phrase {
    /// A number of solutions: zero for "no solution".
    Count(Count),
    /// A count that qqwing adds to the answer before it, if there is one.
    Postscript(Count),
    /// It takes an answer's place, but claims nothing.
    GaveUp,
    /// A verdict that is denied, or bounded from above. That leaves open which claim is made.
    Unclear,
    /// It is no answer at all.
    Chatter,
}

pub(super) fn parse(text: &str) -> Option<Phrase> {
    let text = text.trim().trim_end_matches(['.', ',', '!']);
    if let Some(count) = number(text) {
        return Some(Phrase::Count(count));
    }
    let text = text.to_lowercase();
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| text.contains(phrase));
    if is_summary(&text) {
        return Some(Phrase::Chatter);
    }
    let Some((count, before)) = verdict(&text) else {
        let chatter = CHATTER.iter().any(|start| text.starts_with(start)) || says(&[" solved in "]);
        let gave_up = GAVE_UP_WORDS.contains(&&*text).then_some(Phrase::GaveUp);
        return gave_up.or(chatter.then_some(Phrase::Chatter));
    };
    Some(if says(CUT_SHORT_PHRASES) {
        Phrase::GaveUp
    } else if is_denied(text.split_at(before.len())) || says(UPPER_BOUNDS) {
        Phrase::Unclear
    } else if says(&["to the puzzle"]) {
        Phrase::Postscript(count)
    } else {
        Phrase::Count(count)
    })
}

/// The number of solutions that a text speaks of, and the text before the words that do so.
fn verdict(text: &str) -> Option<(Count, &str)> {
    let before = |phrases: &[&str]| phrases.iter().find_map(|it| Some(text.split_once(it)?.0));
    if NONE_WORDS.contains(&without_label(text)) {
        Some((Count::new(0, None), text))
    } else if let Some(before) = before(NONE_PHRASES) {
        Some((Count::new(0, None), before))
    } else if let Some(count) = number_in_sentence(text) {
        Some((count, before(&["more than", "solution"]).unwrap_or_default()))
    } else if let Some(before) = before(SEVERAL_PHRASES) {
        Some((Count::new(2, Some(Stop::Limit)), before))
    } else {
        let is_grade = text == "minimal" || text == "redundant";
        before(&["unique"]).or(is_grade.then_some("")).map(|before| (Count::new(1, None), before))
    }
}

/// Whether a verdict follows a negation, as in `no unique solution`, or is a flag that is off, as
/// in `unique: false`.
fn is_denied((before, from_verdict): (&str, &str)) -> bool {
    let clause = before.rsplit([',', ';', ':', '.', '!', '(']).next().unwrap_or_default();
    let negates = |word: &str| ["no", "not", "never"].contains(&word) || word.ends_with("n't");
    let value = from_verdict.split([':', '=']).nth(1).map(str::trim_start).unwrap_or_default();
    let is_off = |word: &str| {
        ["false", "no"].contains(&word) || word == "0" && from_verdict.starts_with("unique")
    };
    clause.split_whitespace().rev().take(3).any(negates)
        || value.split([',', ';']).next().is_some_and(is_off)
}

/// Whether it tallies a whole run, in words that would otherwise be a verdict on one puzzle:
/// `24 puzzles, 3 with no solution`, `solved 1 puzzle, 0 unsolvable` or `unsolvable: 3`.
fn is_summary(text: &str) -> bool {
    // A line with a grid in it is a record, whatever else it says.
    if text.bytes().filter(u8::is_ascii_digit).count() > LONGEST_COUNT {
        return false;
    }
    // No word ends at a colon, since `3: puzzle has no solution` tallies nothing.
    let words: Vec<&str> = text.split([' ', ',', '(']).filter(|w| !w.is_empty()).collect();
    let is_noun = |word: &str| ["puzzle", "sudoku"].contains(&word.trim_end_matches(['s', ':']));
    let is_tally = |pair: &[&str]| number(pair[0]).is_some() && is_noun(pair[1]);
    let is_total = |(label, total): (&str, &str)| {
        NONE_PHRASES.iter().any(|phrase| label.contains(phrase)) && number(total.trim()).is_some()
    };
    words.windows(2).any(is_tally) || text.rsplit_once(':').is_some_and(is_total)
}

fn without_label(text: &str) -> &str {
    let Some((label, rest)) = text.split_once(':') else { return text };
    let name = label.trim_end_matches(|c: char| c.is_ascii_digit() || " #".contains(c));
    let is_label = label.len() < 16 && (name.is_empty() || LABELS.contains(&name));
    if is_label { rest.trim_start() } else { text }
}

/// `17` or `17+`.
pub(super) fn number(text: &str) -> Option<Count> {
    let (digits, stop) = text.strip_suffix('+').map_or((text, None), |n| (n, Some(Stop::Limit)));
    if digits.len() > LONGEST_COUNT || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    match digits.parse() {
        Ok(small) => Some(Count::new(small, stop)),
        Err(_) => Some(Count::big(digits.parse::<BigUint>().ok()?, stop)),
    }
}

/// `2 solutions`, `at least 2 solutions`, `solutions: 2` or `count = 2`, but not `solution 2`.
fn number_in_sentence(text: &str) -> Option<Count> {
    let words: Vec<&str> = text.split([' ', '\t', ':', '=']).filter(|w| !w.is_empty()).collect();
    let count = words.windows(2).find_map(|pair| match *pair {
        ["solutions" | "count", count] => number(count),
        [count, noun] if noun.starts_with("solution") => number(count),
        _ => None,
    })?;
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| text.contains(phrase));
    let is_above = words.windows(2).any(|pair| pair[0] == ">" && number(pair[1]).is_some());
    Some(if says(&["at least", "or more", ">="]) {
        Count::big(count.at_least(), Some(Stop::Limit))
    } else if is_above || says(&["more than"]) {
        Count::big(count.at_least() + 1_u8, Some(Stop::Limit))
    } else {
        count
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_words_numbers_and_sentences() {
        for (text, meaning) in [
            ("none", "0"),
            ("No solution exists!", "0"),
            ("Puzzle is not possible.,", "0"),
            ("There are no solutions to the puzzle.", "and 0"),
            ("The solution to the puzzle is unique.", "and 1"),
            ("There are 26 solutions to the puzzle.", "and 26"),
            ("not unique", "2+"),
            ("2+", "2+"),
            ("6670903752021072936960", "6670903752021072936960"),
            ("Number of solutions: 12", "12"),
            ("found at least 3 solutions", "3+"),
            ("more than 1 solution", "2+"),
            ("nonunique", "2+"),
            (">= 2 solutions", "2+"),
            ("> 1 solution", "2+"),
            ("2 solutions or more", "2+"),
            ("unique: true", "1"),
            ("no errors, unique solution", "1"),
            ("Result: false", "0"),
            ("Solutions: 0", "0"),
            ("Puzzle is not valid and has no solution", "0"),
            ("no unique solution", "unclear"),
            ("The solution isn't unique", "unclear"),
            ("unique: false", "unclear"),
            ("unique=0", "unclear"),
            ("multiple solutions: no", "unclear"),
            ("unsolvable: false", "unclear"),
            ("no more than 1 solution", "unclear"),
            ("at most 2 solutions", "unclear"),
            ("timed out after 1 solution", "gave up"),
            ("no solution within the time limit", "gave up"),
            ("timeout", "gave up"),
            ("Number of Givens: 24", "chatter"),
            ("Solved 21 puzzles, 3 unsolvable", "chatter"),
            ("1 puzzle: 0 with multiple solutions", "chatter"),
            ("Unsolvable: 0", "chatter"),
            ("3: puzzle has no solution", "0"),
            ("Puzzle 3 is unsolvable", "0"),
            ("Solution: None", "0"),
            ("Case #3: none", "0"),
            ("errors: none", "unknown"),
            ("Solution 2:", "unknown"),
            ("53467891267219534819834256", "unknown"),
            ("", "unknown"),
        ] {
            let read = match parse(text) {
                Some(Phrase::Count(count)) => count.to_string(),
                Some(Phrase::Postscript(count)) => format!("and {count}"),
                Some(Phrase::GaveUp) => "gave up".into(),
                Some(Phrase::Unclear) => "unclear".into(),
                Some(Phrase::Chatter) => "chatter".into(),
                None => "unknown".into(),
            };
            assert_eq!(read, meaning, "{text}");
        }
    }
}
