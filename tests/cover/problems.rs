//! Classic problems in Knuth's format, and a test of uniformity.

use std::collections::HashMap;
use std::fmt::Write;
use std::hash::Hash;

use dlxs::cover::Problem;

pub(crate) type Text = Problem<String, String>;

/// Reads a problem whose lines are separated by `/`.
pub(crate) fn parse(text: &str) -> Text {
    text.replace('/', "\n").parse().unwrap()
}

fn names(prefix: &str, count: usize) -> String {
    (0..count).map(|number| format!("{prefix}{number} ")).collect()
}

/// The first line, and an option for each square of an n by n board that `option` gives one for.
fn per_square(items: String, n: usize, option: impl Fn(usize, usize) -> String) -> String {
    (0..n * n).fold(items + "\n", |text, square| text + &option(square / n, square % n) + "\n")
}

pub(crate) fn queens(n: usize) -> String {
    let items = [names("r", n), names("c", n), "| ".into(), names("a", 2 * n), names("b", 2 * n)];
    per_square(items.concat(), n, |r, c| format!("r{r} c{c} a{} b{}", r + c, n + r - c))
}

/// Square 0/1 matrices with two ones in each row and column.
pub(crate) fn two_per_line(n: usize) -> String {
    per_square(names("2|r", n) + &names("2|c", n), n, |r, c| format!("r{r} c{c}"))
}

/// Sets of `queens` queens that attack or occupy every square.
pub(crate) fn dominating_queens(n: usize, queens: usize) -> String {
    let items = format!("{queens}|Q {}", names(&format!("1:{queens}|s"), n * n));
    per_square(items, n, |r, c| {
        let sees = |s: &usize| s / n == r || s % n == c || r.abs_diff(s / n) == c.abs_diff(s % n);
        (0..n * n).filter(sees).fold("Q".to_owned(), |option, s| option + &format!(" s{s}"))
    })
}

/// Langford pairings, each with its mirror image.
pub(crate) fn langford(n: usize) -> String {
    let mut text = names("d", n) + &names("s", 2 * n) + "\n";
    for digit in 0..n {
        for slot in 0..2 * n - digit - 2 {
            writeln!(text, "d{digit} s{slot} s{}", slot + digit + 2).unwrap();
        }
    }
    text
}

/// The proper colourings of a cycle: each edge picks different colours for its two ends.
pub(crate) fn cycle_colourings(n: usize, colours: usize) -> String {
    let mut text = format!("{}| {}\n", names("e", n), names("v", n));
    for edge in 0..n {
        for (a, b) in (0..colours * colours).map(|pair| (pair / colours, pair % colours)) {
            if a != b {
                writeln!(text, "e{edge} v{edge}:{a} v{}:{b}", (edge + 1) % n).unwrap();
            }
        }
    }
    text
}

/// Independent items, each with `ways` options of its own. A colour that all agree on keeps them
/// one problem, so that a single search must do it all.
pub(crate) fn independent(items: usize, ways: usize) -> String {
    let options: String = (0..items).map(|item| format!("i{item} s:a\n").repeat(ways)).collect();
    names("i", items) + " | s\n" + &options
}

/// Pearson's statistic for samples of so many equally likely things, in standard deviations from
/// its mean.
pub(crate) fn chi_square<T: Eq + Hash>(samples: impl IntoIterator<Item = T>, things: usize) -> f64 {
    let mut times = HashMap::new();
    samples.into_iter().for_each(|sample| *times.entry(sample).or_insert(0.0) += 1.0);
    assert_eq!(times.len(), things);
    let (expected, freedom) = (times.values().sum::<f64>() / things as f64, things as f64 - 1.0);
    let statistic: f64 = times.values().map(|seen| (seen - expected).powi(2) / expected).sum();
    (statistic - freedom) / (2.0 * freedom).sqrt()
}
