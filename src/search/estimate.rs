//! A number of solutions that is known only roughly, and the statistics behind its interval.

use std::f64::consts::LN_10;
use std::fmt;
use std::time::Duration;

use num_bigint::BigUint;

use super::control::Stop;
use super::count::Count;
use super::number::ln_big;

/// An estimate of a number of solutions, with a 95% interval; or that number, if it was counted.
///
/// It displays as `~1.23e15 1.20e15 1.26e15`, or as the exact count. The interval comes from the
/// spread of random samples, so it can't allow for solutions that hide in a tiny corner of the
/// search tree: if it errs, it is mostly too low.
#[derive(Clone, Debug, PartialEq)]
pub struct Estimate {
    count: Count,
    /// The natural logarithms of the estimate, and of the ends of its interval.
    logarithms: [f64; 3],
    time_to_count: Option<Duration>,
}

impl Estimate {
    pub(crate) fn exact(count: Count) -> Self {
        Self { logarithms: [ln_big(&count.at_least()); 3], count, time_to_count: None }
    }

    /// From the solutions that were found before a count was stopped, and unbiased samples.
    pub(crate) fn new(found: BigUint, stop: Stop, samples: &Mean) -> Self {
        let logarithms = samples.with_interval().map(|ln| ln.max(ln_big(&found)));
        Self { count: Count::big(found, Some(stop)), logarithms, time_to_count: None }
    }

    pub(crate) fn taking(self, time_to_count: Option<Duration>) -> Self {
        Self { time_to_count, ..self }
    }

    pub(crate) fn ln_value(&self) -> f64 {
        self.logarithms[0]
    }

    /// The exact count if it was finished, and otherwise the solutions that it had found.
    pub fn count(&self) -> &Count {
        &self.count
    }

    /// The estimate. Beyond about 1e308 it is infinite, and [`log10`](Self::log10) serves.
    pub fn value(&self) -> f64 {
        self.number(0)
    }

    /// The lower end of the interval.
    pub fn low(&self) -> f64 {
        self.number(1)
    }

    /// The upper end of the interval, which is infinite if the samples met too few solutions.
    pub fn high(&self) -> f64 {
        self.number(2)
    }

    /// The common logarithms of [`value`](Self::value), [`low`](Self::low) and
    /// [`high`](Self::high).
    pub fn log10(&self) -> [f64; 3] {
        self.logarithms.map(|ln| ln / LN_10)
    }

    /// Roughly how long the exact count would take. It is `None` if that count was finished, and
    /// if there is no telling, or it is past any `Duration`.
    pub fn time_to_count(&self) -> Option<Duration> {
        self.time_to_count
    }

    /// A number that was counted comes out whole, and not by way of its logarithm.
    fn number(&self, index: usize) -> f64 {
        let counted = self.count.at_least_u64().map(|found| found as f64);
        let ln = self.logarithms[index];
        counted.filter(|found| found.ln() == ln).unwrap_or_else(|| ln.exp())
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.count.is_exact() {
            return self.count.fmt(f);
        }
        // The ends are rounded outwards, so that the interval shown holds the true one.
        let [value, low, high] = self.log10();
        let (value, low) = (scientific(value, f64::round), scientific(low, f64::floor));
        write!(f, "~{value} {low} {}", scientific(high, f64::ceil))
    }
}

/// The number with this common logarithm, to three digits.
fn scientific(log10: f64, round: fn(f64) -> f64) -> String {
    if !log10.is_finite() {
        return if log10 < 0.0 { "0" } else { "inf" }.into();
    }
    let digits = 10_f64.powf(2.0 + log10 - log10.floor());
    // First to well past three digits, so that an error in the last bit is not rounded outwards.
    match round((digits * 1e6).round() / 1e6) / 100.0 {
        10.0.. => format!("1.00e{}", log10.floor() + 1.0),
        mantissa => format!("{mantissa:.2}e{}", log10.floor()),
    }
}

/// Where fewer samples than this carry the weight, their spread is no guide to the tail.
const LEAST_EFFECTIVE_SAMPLES: f64 = 16.0;

/// The mean of some samples that are not negative, each given as its natural logarithm.
#[derive(Debug)]
pub(crate) struct Mean {
    len: u64,
    /// The logarithm of the largest sample, and the sums of their first four powers in that unit.
    unit: f64,
    powers: [f64; 4],
    /// Of the samples that are not 0: their number, and the sums of their logarithms and of the
    /// squares of those.
    logarithms: [f64; 3],
}

impl Default for Mean {
    fn default() -> Self {
        Self { len: 0, unit: f64::NEG_INFINITY, powers: [0.0; 4], logarithms: [0.0; 3] }
    }
}

impl Mean {
    pub(crate) fn len(&self) -> u64 {
        self.len
    }

    pub(crate) fn add(&mut self, ln: f64) {
        self.len += 1;
        if ln > f64::NEG_INFINITY {
            let unit = self.unit.max(ln);
            let (old, new) = ((self.unit - unit).exp(), (ln - unit).exp());
            for (power, sum) in (1..).zip(&mut self.powers) {
                *sum = *sum * old.powi(power) + new.powi(power);
            }
            self.unit = unit;
            (0..).zip(&mut self.logarithms).for_each(|(power, sum)| *sum += ln.powi(power));
        }
    }

    /// The logarithms of the mean, and of the ends of a 95% interval for it.
    ///
    /// The samples' tail is long and to the right, so the interval is Student's on the logarithmic
    /// scale. Its degrees of freedom are Satterthwaite's, from the kurtosis: about 2 when a single
    /// sample outweighs the rest, which makes the interval very wide.
    pub(crate) fn with_interval(&self) -> [f64; 3] {
        let n = self.len as f64;
        let [mean, squares, cubes, fourths] = self.powers.map(|sum| sum / n);
        let ln_mean = self.unit + mean.ln();
        if self.len < 2 || mean == 0.0 {
            return [ln_mean.max(f64::NEG_INFINITY), f64::NEG_INFINITY, f64::INFINITY];
        }
        let variance = (squares - mean * mean).max(0.0);
        let fourth =
            fourths - 4.0 * mean * cubes + 6.0 * mean * mean * squares - 3.0 * mean.powi(4);
        let kurtosis = fourth / (variance * variance);
        let freedom = (2.0 * n / (kurtosis - 1.0)).max(1.0).min(n - 1.0);
        let margin = student(freedom) * (variance / (n - 1.0)).sqrt() / mean;
        let is_thin = n * mean * mean / squares < LEAST_EFFECTIVE_SAMPLES;
        let tail = if is_thin { self.log_normal_bound() } else { f64::NEG_INFINITY };
        [ln_mean, ln_mean - margin, tail.max(ln_mean + margin)]
    }

    /// An upper bound on the logarithm of the mean, if the samples that are not 0 are log-normal
    /// (Cox's method). Where they span many powers of ten, the mean lies far above all of them.
    fn log_normal_bound(&self) -> f64 {
        let [n, sum, squares] = self.logarithms;
        if n < 2.0 {
            return f64::INFINITY;
        }
        let variance = (squares - sum * sum / n).max(0.0) / (n - 1.0);
        let error = (variance / n + variance * variance / (2.0 * (n - 1.0))).sqrt();
        (n / self.len as f64).ln() + sum / n + variance / 2.0 + student(n - 1.0) * error
    }
}

/// A fit to the 97.5% point of Student's distribution.
fn student(freedom: f64) -> f64 {
    1.96 + 2.4 / freedom + 1.2 / freedom.powi(2) + 7.2 / freedom.powi(3)
}

/// The natural logarithm of the sum of the numbers with these logarithms.
pub(crate) fn ln_sum(a: f64, b: f64) -> f64 {
    let (less, more) = (a.min(b), a.max(b));
    if less == f64::NEG_INFINITY { more } else { more + (less - more).exp().ln_1p() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Random;

    /// A sample is a product of factors whose mean is 1, as the weight of a deep path is.
    #[test]
    fn intervals_allow_for_a_tail_that_the_samples_have_not_met() {
        let covers = |&seed: &u64| {
            let (mut random, mut mean) = (Random::new(seed, 0), Mean::default());
            for _ in 0..30 {
                mean.add((0..60).map(|_| [0.5_f64, 1.5][random.below(2)].ln()).sum());
            }
            let [_, low, high] = mean.with_interval();
            (low..=high).contains(&0.0)
        };
        let covered = (0..400).filter(covers).count();
        assert!(covered >= 360, "{covered} of 400");
    }
}
