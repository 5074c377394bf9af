//! Writing a problem for SAT and MIP solvers. Their solutions match ours one to one.

use std::io::{self, BufWriter, Write};

use crate::cover::matrix::Matrix;
use crate::cover::model::BooleanModel;
use crate::cover::problem::Problem;

/// Up to this many options of an item exclude each other in pairs. More get a counter.
const MOST_PAIRWISE: usize = 16;

/// Terms to a line of an LP file, whose readers limit a line's length.
const TERMS_PER_LINE: usize = 8;

/// A variable from 1, or with a minus sign its negation.
type Literal = i32;

type AddClause<'a> = &'a mut dyn FnMut(&[Literal]) -> io::Result<()>;

/// Writes DIMACS CNF after a `comment`, for the solutions whose options are all allowed.
pub(crate) fn write_cnf(
    matrix: &Matrix,
    allows: impl Fn(usize) -> bool,
    most_pairwise: usize,
    comment: &str,
    output: impl Write,
) -> io::Result<()> {
    let mut model = BooleanModel::of(matrix);
    model.dropped.extend((0..matrix.option_count()).filter(|&o| !allows(o)).map(|o| o as i32 + 1));
    let items = || matrix.items().iter().zip(model.holders.iter());
    let counters = items().map(|(item, holders)| {
        let (upper, length) = (u64::from(item.upper), holders.len() as u64);
        length * if upper < length { upper } else { length.min(item.lower.into()) }
    });
    if model.variables as u64 + counters.sum::<u64>() > i32::MAX as u64 {
        let cause = "the multiplicities would take over 2^31 variables as CNF";
        return Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
    }
    // Gives each clause to `add`, and returns the number of variables.
    let for_each_clause = |add: AddClause| -> io::Result<Literal> {
        let mut variables = model.variables;
        model.dropped.iter().try_for_each(|option| add(&[-option]))?;
        for (colour, options) in &model.colours {
            options.iter().try_for_each(|option| add(&[-option, *colour]))?;
            add(&[&[-colour], &options[..]].concat())?;
        }
        for (item, holders) in items() {
            let (mut lower, mut upper) = (item.lower as usize, item.upper as usize);
            if lower > holders.len() {
                add(&[])?;
                continue;
            } else if lower == 1 {
                add(holders)?;
                lower = 0;
            }
            if upper == 1 && holders.len() <= most_pairwise {
                for (place, a) in holders.iter().enumerate() {
                    holders[place + 1..].iter().try_for_each(|b| add(&[-a, -b]))?;
                }
                upper = holders.len();
            }
            count(holders, lower, Some(upper).filter(|&u| u < holders.len()), &mut variables, add)?;
        }
        Ok(variables)
    };
    let (mut clauses, mut output) = (0_u64, BufWriter::new(output));
    let variables = for_each_clause(&mut |_| {
        clauses += 1;
        Ok(())
    })?;
    writeln!(output, "{comment}p cnf {variables} {clauses}")?;
    for_each_clause(&mut |clause| {
        clause.iter().try_for_each(|literal| write!(output, "{literal} "))?;
        writeln!(output, "0")
    })?;
    output.flush()
}

/// Bounds the number of true literals by a sequential counter (Sinz, 2005). Each new variable is
/// defined in both directions, so that it adds no models.
fn count(
    literals: &[Literal],
    lower: usize,
    upper: Option<usize>,
    variables: &mut Literal,
    add: AddClause,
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
        write_cnf(self.matrix(), |_| true, MOST_PAIRWISE, "", output)
    }

    /// Writes the problem in the LP format of CPLEX, to minimise the [`cost`](Self::cost). The
    /// variable `x1` is option 0, and so on.
    pub fn write_lp(&self, output: impl Write) -> io::Result<()> {
        let (model, mut output) = (BooleanModel::of(self.matrix()), BufWriter::new(output));
        let plus = |&variable: &Literal| format!("+ x{variable}");
        let costs = (0..self.option_count()).map(|option| {
            let cost = self.cost(option);
            format!("{} {} x{}", if cost < 0 { '-' } else { '+' }, cost.abs(), option + 1)
        });
        writeln!(output, "Minimize")?;
        write_row(costs, "", &mut output)?;
        writeln!(output, "Subject To")?;
        for (item, holders) in self.matrix().items().iter().zip(model.holders.iter()) {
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
