//! Figures, as people like to read them.

use std::time::Duration;

/// Three significant digits, and a unit.
pub(super) fn time(time: Duration) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let nanos = time.as_nanos() as f64;
    let Some((scale, unit)) = units.into_iter().find(|&(scale, _)| nanos >= scale * 0.9995) else {
        return format!("{nanos} ns");
    };
    let value = nanos / scale;
    let decimals = usize::from(value < 9.995) + usize::from(value < 99.95);
    format!("{value:.decimals$} {unit}")
}

/// Rounded down, so that only a perfect score shows as 100%.
pub(super) fn percent(part: u64, whole: u64) -> String {
    let hundredths = (u128::from(part) * 10_000).checked_div(whole.into()).unwrap_or(10_000);
    format!("{}.{:02}%", hundredths / 100, hundredths % 100)
}

/// Lines of columns: the first aligned to the left, and the others to the right.
pub(super) fn table<const N: usize>(header: [&str; N], rows: Vec<[String; N]>) -> String {
    let rows: Vec<_> = std::iter::once(header.map(String::from)).chain(rows).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: [usize; N] = std::array::from_fn(|column| width(column).unwrap_or(0));
    let mut text = String::new();
    for row in &rows {
        for (column, (cell, width)) in row.iter().zip(widths).enumerate() {
            text +=
                &if column == 0 { format!("{cell:width$}") } else { format!("  {cell:>width$}") };
        }
        text.push('\n');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_keep_three_digits_across_units() {
        let shown = [7, 999, 1_000, 12_345, 999_600, 2_500_000_000].map(Duration::from_nanos);
        assert_eq!(shown.map(time), ["7 ns", "999 ns", "1.00 µs", "12.3 µs", "1.00 ms", "2.50 s"]);
    }

    #[test]
    fn one_fault_in_a_million_is_not_perfect() {
        assert_eq!(percent(999_999, 1_000_000), "99.99%");
    }
}
