//! Writing a problem for SAT and MIP solvers. Their solutions match ours one to one.

use std::io::{self, BufWriter, Write};

use crate::cover::Problem;
use crate::cover::matrix::{Item, Matrix, NO_COLOUR};

/// Up to this many options of an item exclude each other in pairs. More get a counter.
const MOST_PAIRWISE: usize = 16;

/// Terms to a line of an LP file, whose readers limit a line's length.
const TERMS_PER_LINE: usize = 8;

/// A variable from 1, or with a minus sign its negation.
type Literal = i64;

/// A problem over 0/1 variables, of which the first are the options.
struct Model {
    variables: Literal,
    /// Each item, and the variables that hold it.
    items: Vec<(Item, Vec<Literal>)>,
    /// For each colour of each item: a variable that holds the item, and is true just if one of
    /// these options is.
    colours: Vec<(Literal, Vec<Literal>)>,
    dropped: Vec<Literal>,
}

impl Model {
    fn new(matrix: &Matrix) -> Self {
        let mut uses = vec![Vec::new(); matrix.items().len()];
        let (mut colours, mut dropped) = (Vec::new(), Vec::new());
        for (option, entries) in (1..).zip(matrix.options()) {
            entries.iter().for_each(|entry| uses[entry.item as usize].push((entry.colour, option)));
            dropped.extend(entries.is_empty().then_some(option));
        }
        let mut variables = matrix.option_count() as Literal;
        let items = matrix.items().iter().zip(uses).map(|(&item, mut uses)| {
            uses.sort_unstable();
            let holders = uses.chunk_by(|a, b| a.0 == b.0 && a.0 != NO_COLOUR).map(|alike| {
                if alike.len() == 1 {
                    return alike[0].1;
                }
                variables += 1;
                colours.push((variables, alike.iter().map(|&(_, option)| option).collect()));
                variables
            });
            (item, holders.collect())
        });
        let items = items.collect();
        Self { variables, items, colours, dropped }
    }

    /// Gives each clause to `add`, and returns the number of variables.
    fn clauses(&self, add: &mut dyn FnMut(&[Literal]) -> io::Result<()>) -> io::Result<Literal> {
        let mut variables = self.variables;
        self.dropped.iter().try_for_each(|option| add(&[-option]))?;
        for (colour, options) in &self.colours {
            options.iter().try_for_each(|option| add(&[-option, *colour]))?;
            add(&[&[-colour], &options[..]].concat())?;
        }
        for (item, holders) in &self.items {
            let (mut lower, mut upper) = (item.lower as usize, item.upper as usize);
            if lower > holders.len() {
                add(&[])?;
                continue;
            } else if lower == 1 {
                add(holders)?;
                lower = 0;
            }
            if upper == 1 && holders.len() <= MOST_PAIRWISE {
                for (place, a) in holders.iter().enumerate() {
                    holders[..place].iter().try_for_each(|b| add(&[-b, -a]))?;
                }
                upper = holders.len();
            }
            count(holders, lower, Some(upper).filter(|&u| u < holders.len()), &mut variables, add)?;
        }
        Ok(variables)
    }
}

/// Bounds the number of true literals by a sequential counter (Sinz, 2005). Each new variable is
/// defined in both directions, so that it adds no models.
fn count(
    literals: &[Literal],
    lower: usize,
    upper: Option<usize>,
    variables: &mut Literal,
    add: &mut dyn FnMut(&[Literal]) -> io::Result<()>,
) -> io::Result<()> {
    // `more_than[j]` says that more than `j` of the literals so far are true.
    let mut more_than: Vec<Literal> = Vec::new();
    for &literal in literals {
        if let Some(full) = upper.and_then(|upper| more_than.get(upper - 1)) {
            add(&[-full, -literal])?;
        }
        let mut next = Vec::new();
        for j in 0..upper.unwrap_or(lower).min(more_than.len() + 1) {
            *variables += 1;
            // It is `already`, or `one_short` and the literal. Absent, they are false and true.
            let (now, already) = (*variables, more_than.get(j).copied());
            let one_short = j.checked_sub(1).map(|j| more_than[j]);
            let clauses = [
                already.map(|already| [Some(now), Some(-already), None]),
                Some([Some(now), one_short.map(|short| -short), Some(-literal)]),
                Some([Some(-now), already, Some(literal)]),
                one_short.map(|short| [Some(-now), already, Some(short)]),
            ];
            for clause in clauses.into_iter().flatten() {
                add(&clause.into_iter().flatten().collect::<Vec<_>>())?;
            }
            next.push(now);
        }
        more_than = next;
    }
    lower.checked_sub(1).map_or(Ok(()), |j| add(&[more_than[j]]))
}

impl<I, C> Problem<I, C> {
    /// Writes the problem as DIMACS CNF, without costs. Variable `n` is true if option `n - 1` is
    /// taken, and those determine the other variables.
    ///
    /// If that takes more variables than DIMACS has, it is an error of the kind
    /// [`InvalidInput`](io::ErrorKind::InvalidInput), before any output.
    pub fn write_cnf(&self, output: impl Write) -> io::Result<()> {
        let (model, mut clauses) = (Model::new(self.matrix()), 0_u64);
        let counters = model.items.iter().map(|(item, holders)| {
            let (upper, length) = (u64::from(item.upper), holders.len() as u64);
            length * if upper < length { upper } else { length.min(item.lower.into()) }
        });
        if model.variables as u64 + counters.sum::<u64>() > i32::MAX as u64 {
            let cause = "the multiplicities would take over 2^31 variables as CNF";
            return Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
        }
        let variables = model.clauses(&mut |_| {
            clauses += 1;
            Ok(())
        })?;
        let mut output = BufWriter::new(output);
        writeln!(output, "p cnf {variables} {clauses}")?;
        model.clauses(&mut |clause| {
            clause.iter().try_for_each(|literal| write!(output, "{literal} "))?;
            writeln!(output, "0")
        })?;
        output.flush()
    }

    /// Writes the problem in the LP format of CPLEX, to minimise the [`cost`](Self::cost). The
    /// variable `x1` is option 0, and so on.
    pub fn write_lp(&self, output: impl Write) -> io::Result<()> {
        let (model, mut output) = (Model::new(self.matrix()), BufWriter::new(output));
        let plus = |&variable: &Literal| format!("+ x{variable}");
        let costs = (0..self.option_count()).map(|o| format!("+ {} x{}", self.cost(o), o + 1));
        writeln!(output, "Minimize")?;
        write_row(costs, "", &mut output)?;
        writeln!(output, "Subject To")?;
        for (item, holders) in &model.items {
            let (lower, upper) = (item.lower, item.upper);
            let mut row = |bound: String| write_row(holders.iter().map(plus), &bound, &mut output);
            if lower > 0 {
                row(format!(" {} {lower}", if lower == upper { "=" } else { ">=" }))?;
            }
            if lower < upper && (upper as usize) < holders.len() {
                row(format!(" <= {upper}"))?;
            }
        }
        for (colour, options) in &model.colours {
            options
                .iter()
                .try_for_each(|option| writeln!(output, " x{option} - x{colour} <= 0"))?;
            write_row(options.iter().map(plus), &format!(" - x{colour} >= 0"), &mut output)?;
        }
        model.dropped.iter().try_for_each(|option| writeln!(output, " x{option} = 0"))?;
        writeln!(output, " zero = 0\nBinary")?;
        (1..=model.variables).try_for_each(|variable| writeln!(output, " x{variable}"))?;
        writeln!(output, "End")?;
        output.flush()
    }
}

/// Writes a sum, and what follows it. An empty sum is the variable `zero`.
fn write_row(
    terms: impl Iterator<Item = String>,
    end: &str,
    output: &mut impl Write,
) -> io::Result<()> {
    let mut written = 0;
    for term in terms {
        let is_full = written > 0 && written % TERMS_PER_LINE == 0;
        write!(output, "{} {term}", if is_full { "\n  " } else { "" })?;
        written += 1;
    }
    writeln!(output, "{}{end}", if written == 0 { " zero" } else { "" })
}
