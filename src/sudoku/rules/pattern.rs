//! The words that a line may spell, as a finite automaton.

use std::sync::Arc;

use super::ConstraintError;

/// The words that [`Condition::Matches`](super::Condition::Matches) allows. Cheap to clone.
///
/// ```
/// # #[cfg(feature = "regex")] {
/// use dlxs::{Cell, Condition, Constraint, Pattern, Shape};
///
/// let odd_ends = Condition::Matches(Pattern::regex("[13].*[13]")?);
/// let rule = Constraint::new(odd_ends, (0..4).map(|column| Cell::new(0, column)));
/// let shape = Shape::with_size(4)?.with_constraints([rule])?;
/// assert_eq!(shape.rules(), "regex [13].*[13] A1 A2 A3 A4");
/// # }
/// # Ok::<(), dlxs::ShapeError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pattern {
    /// The regular expression that it was made from, if any.
    pub(super) source: Option<Arc<str>>,
    /// Both are sorted.
    pub(super) moves: Arc<[[u32; 3]]>,
    pub(super) accepting: Arc<[u32]>,
}

impl Pattern {
    /// An automaton that starts in state 0. Each move is a state, a digit, and a state that the
    /// digit may lead to. It need not be deterministic.
    pub fn automaton(mut moves: Vec<[u32; 3]>, mut accepting: Vec<u32>) -> Self {
        moves.sort_unstable();
        accepting.sort_unstable();
        Self { source: None, moves: moves.into(), accepting: accepting.into() }
    }

    /// A regular expression that a whole line must match, with `A` to `P` in either letter case for
    /// 10 to 25. It has the syntax of the `regex` crate, and needs the `regex` feature.
    pub fn regex(source: &str) -> Result<Self, ConstraintError> {
        // These would end it, or its record, once it is written among other rules.
        if source.is_empty()
            || source.contains(|it: char| !it.is_ascii_graphic() || ";#/\"'".contains(it))
        {
            return Err(ConstraintError::Regex(
                "it is empty, or has a space or a stray sign".into(),
            ));
        }
        Ok(Self { source: Some(source.into()), ..compile(source)? })
    }

    /// The states to which a digit leads from some others, each once, in order.
    pub(crate) fn after(&self, states: &[u32], digit: u32) -> Vec<u32> {
        let targets = |&state: &u32| {
            let later = &self.moves[self.moves.partition_point(|&it| it < [state, digit, 0])..];
            later.iter().take_while(move |it| it[..2] == [state, digit]).map(|it| it[2])
        };
        let mut reached = Vec::from_iter(states.iter().flat_map(targets));
        reached.sort_unstable();
        reached.dedup();
        reached
    }

    pub(crate) fn accepts_in(&self, states: &[u32]) -> bool {
        states.iter().any(|state| self.accepting.binary_search(state).is_ok())
    }
}

#[cfg(not(feature = "regex"))]
fn compile(_: &str) -> Result<Pattern, ConstraintError> {
    Err(ConstraintError::Regex("it needs the `regex` feature of dlxs".into()))
}

#[cfg(feature = "regex")]
fn compile(source: &str) -> Result<Pattern, ConstraintError> {
    use std::error::Error;

    use regex_automata::dfa::{Automaton, StartKind, dense};
    use regex_automata::util::{start, syntax};
    use regex_automata::{Anchored, MatchKind, nfa::thompson};

    /// The bytes that each stage of the compiler may take.
    const LIMIT: Option<usize> = Some(1 << 20);

    let refusal = |error: &dyn Error| {
        // The innermost cause has the reason, on its last line.
        let cause = std::iter::successors(Some(error), |&error| error.source()).last();
        let reason = cause.unwrap_or(error).to_string();
        ConstraintError::Regex(reason.lines().last().unwrap_or_default().replace("error: ", ""))
    };
    let config = dense::Config::new().match_kind(MatchKind::All).start_kind(StartKind::Anchored);
    let dfa = dense::Builder::new()
        .configure(config.dfa_size_limit(LIMIT).determinize_size_limit(LIMIT))
        .syntax(syntax::Config::new().unicode(false).utf8(false).case_insensitive(true))
        .thompson(thompson::Config::new().utf8(false).nfa_size_limit(LIMIT))
        .build(source)
        .map_err(|error| refusal(&error))?;
    let start = dfa.start_state(&start::Config::new().anchored(Anchored::Yes));
    let mut states = vec![start.map_err(|error| refusal(&error))?];
    let mut numbers = rustc_hash::FxHashMap::from_iter([(states[0], 0)]);
    let (mut moves, mut accepting, mut from) = (Vec::new(), Vec::new(), 0);
    while let Some(&state) = states.get(from as usize) {
        accepting.extend(dfa.is_match_state(dfa.next_eoi_state(state)).then_some(from));
        for (digit, &symbol) in (1..).zip(b"123456789ABCDEFGHIJKLMNOP") {
            let next = dfa.next_state(state, symbol);
            if !dfa.is_dead_state(next) {
                let to = *numbers.entry(next).or_insert_with(|| {
                    states.push(next);
                    states.len() as u32 - 1
                });
                moves.push([from, digit, to]);
            }
        }
        from += 1;
    }
    Ok(Pattern::automaton(moves, accepting))
}
