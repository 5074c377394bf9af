//! Every tunable of the cover searches. Each comment starts with the unit.
//!
//! None of them can make an answer wrong. Work is counted in *ticks*, scaled so that one takes
//! about a nanosecond in any search. The costs in ticks and the shares decide which search finishes
//! first, and so which samples a seed draws. Those marked *fixed* must be the same in every
//! release.

// The portfolio: which search runs when.

/// Ticks that restarts run alone, so that an easy problem pays for no other search.
pub(super) const HEAD_START: u64 = 2_000_000;
/// Ticks per entry of the matrix to set up a search, which waits until its share covers that.
pub(super) const SET_UP_TICKS_PER_ENTRY: u64 = 16;
/// Ticks in a turn, at least and at most. A change of search empties the processor's caches, but a
/// thread checks the budget and gives work away only between turns.
pub(super) const TURN: (u64, u64) = (100_000, 2_000_000);
/// Turns that the work so far is divided by, so that turns grow longer as the search goes on.
pub(super) const TURNS_IN_WORK_SO_FAR: u64 = 64;
/// Shares of the time, where the leader has 1, for restarts, restarts with the hardest first, and
/// clause learning. Learning gets most, since where it wins no walk comes near.
pub(super) const RESTARTS_SHARE: f64 = 0.75;
pub(super) const HARDEST_FIRST_SHARE: f64 = 1.5;
pub(super) const LEARNING_SHARE: f64 = 12.0;
/// Ticks per conflict above which clause learning is too slow to win, and its share shrinks.
pub(super) const TICKS_PER_QUICK_CONFLICT: u64 = 20_000;
/// Fraction of its share that slow clause learning keeps all the same.
pub(super) const LEAST_PART_FOR_LEARNING: f64 = 0.125;
/// Times its work so far that the leader must still need for the others to have their full shares.
/// Nearer the end they can gain less, so their shares fall with the square root of that factor.
pub(super) const FAR_OFF: f64 = 4096.0;
/// Times as fast that a walk must promise to be to take the lead from the usual winner.
pub(super) const HANDICAP: f64 = 1.5;
/// Solutions from which their number measures progress better than the share of the tree does.
pub(super) const PLENTY: u64 = 100;
/// Solutions from which `learning` lets the walks join in, since it finds them only one by one.
pub(super) const TOO_MANY_TO_LEARN: u64 = 2000;
/// Factor of work saved by the cache from which the walk in order gets as much time as the leader.
/// It tends to win such problems, but its forecast is the worst until its cache has filled.
pub(super) const LEVERAGE_OF_TILING: f64 = 500.0;
/// Solutions added to both sides when two paces are compared, so that a few lucky ones count
/// little.
pub(super) const FEW_SOLUTIONS: f64 = 8.0;
/// Fraction of the leader's pace that any search is credited with: it may have had a bad start.
pub(super) const LEAST_PACE: f64 = 0.02;
/// Power of the ticks up to which faster progress may be just a cache that is warming up.
pub(super) const MOST_PLAIN_EXPONENT: f64 = 2.0;
/// Factor by which a forecast for the user may count on progress that goes on getting faster.
pub(super) const MOST_HOPED_GAIN: f64 = 20.0;
/// Ticks that each factor gets in the first round of a count with a limit, and the times as many in
/// each next. A round starts afresh, so the growth is steep.
pub(super) const FIRST_PATIENCE: u64 = 50_000_000;
pub(super) const PATIENCE_GROWTH: u64 = 8;

// The order of the items.

/// Ticks for the sweeps beyond the least, at most: in all, per item, and per subproblem forecast.
pub(super) const ORDERING_TICKS: u64 = 30_000_000;
pub(super) const ORDERING_TICKS_PER_ITEM: u64 = 50_000;
pub(super) const ORDERING_TICKS_PER_STATE: f64 = 200.0;
/// Sweeps of any component, and subproblems forecast past which it gets no more.
pub(super) const LEAST_SWEEPS: usize = 4;
pub(super) const HOPELESS_STATES: f64 = 1e15;
/// Places by which a sweep may bring an item forward, to leave the path of the best.
pub(super) const FURTHEST_JUMP: usize = 32;
/// Factor by which an item on the frontier multiplies the subproblems. Not all states can arise.
pub(super) const STATES_PER_ITEM: f64 = 1.5;
/// Items on a frontier past which all widths cost the same, so that sums stay finite.
pub(super) const WIDEST_PRICED: usize = 1500;
/// Items in a component for each neighbour that a hub must have.
pub(super) const ITEMS_PER_HUB_NEIGHBOUR: usize = 4;
/// Times as many neighbours that a hub has as some other item in each of its options.
pub(super) const HUB_DEGREE_RATIO: f64 = 1.25;
/// Options of an item that are enough to show its neighbours.
pub(super) const OPTIONS_SAMPLED: usize = 128;
/// Places apart in an option up to which entries are neighbours, at least and at most, and the
/// pairs of entries that set it between those.
pub(super) const REACH: (usize, usize) = (8, 64);
pub(super) const PAIRS: usize = 2_000_000;
/// Ticks for a sweep to look at a neighbour, and to queue an item.
pub(super) const TICKS_PER_NEIGHBOUR: u64 = 4;
pub(super) const TICKS_PER_QUEUED: u64 = 40;

// Walks and restarts.

/// Steps between two checks of the budget, which may read the clock.
pub(super) const STEPS_PER_CHECK: u64 = 512;
/// Dead ends in a row before the first restart, more than the hardest 9x9 Sudokus take. Fixed.
pub(super) const PLAIN_INTERVAL: u64 = 2000;
/// Dead ends in a row before the second restart. Each later interval is a quarter longer. Fixed.
pub(super) const FIRST_INTERVAL: u64 = 100;
/// Fraction of an item's gained weight that outlives a restart, so that old failures fade. Fixed.
pub(super) const WEIGHT_DECAY: f32 = 0.9;
/// Dead ends per unit of the Luby sequence, with the hardest first. Its weights help only near the
/// root, so its runs are short.
pub(super) const LUBY_UNIT: u64 = 150;

// Dancing Links.

/// Entries up to which a copy of the links is kept, since a reset by copy is then quicker.
pub(super) const MOST_ENTRIES_COPIED: usize = 1 << 17;
/// Nodes that can be copied in the time of unhiding one option.
pub(super) const NODES_PER_UNHIDE: usize = 32;
/// Items from which a tournament finds the scarcest faster than a scan.
pub(super) const LEAST_ITEMS_IN_TOURNAMENT: usize = 4096;
/// Ways from which a branch covers its item once for all alternatives; a short list gains more from
/// stopping early. It must exceed the digits of any Sudoku, whose steps are fixed.
pub(super) const LEAST_WAYS_COVERED_ONCE: u32 = 32;
/// Ticks to unlink a node and relink it, to take an option, and to look at an item.
pub(super) const TICKS_PER_NODE: f64 = 4.0;
pub(super) const TICKS_PER_TAKE: u64 = 40;
pub(super) const TICKS_PER_ITEM: u64 = 2;

// Bitsets.

/// Words that can be filtered in the time of unlinking a node and relinking it. It picks the board.
pub(super) const WORDS_PER_LINK: f64 = 4.0;
/// Live options up to which counting in unary is quicker than in binary, and mostly enough.
pub(super) const MOST_IN_UNARY: usize = 48;
/// Ticks for a step apart from its list, to read an item's count, and to read a word of an option.
pub(super) const TICKS_PER_STEP: u64 = 40;
pub(super) const TICKS_PER_COUNT: u64 = 8;
pub(super) const TICKS_PER_WORD: f64 = 0.25;
/// Words read that cost as much as copying an option to the next list, and as counting a word.
pub(super) const WORDS_READ_TO_COPY: usize = 4;
pub(super) const WORDS_READ_TO_COUNT: usize = 6;

// Counting with the cache.

/// Events of a walk between two looks at its ticks, which take some arithmetic to add up.
pub(super) const EVENTS_PER_CHECK: usize = 16;
/// Locks in the cache, enough that threads seldom wait for one.
pub(super) const SHARDS: usize = 64;
/// Bytes of a cache that is of little use, and of one that keeps proving useful.
pub(super) const LEAST_CACHE_BYTES: usize = 8 << 20;
pub(super) const MOST_CACHE_BYTES: usize = 512 << 20;
/// Entries per hit up to which a full shard is useful enough to grow rather than forget.
pub(super) const ENTRIES_PER_HIT: usize = 16;
/// Words in the keys that wait for their counts, since a deep search may have many long ones.
pub(super) const MOST_WAITING_WORDS: usize = 1 << 22;
/// Ticks for a look-up with the insertion that may follow, and for each word of its key.
pub(super) const TICKS_PER_KEY: u64 = 250;
pub(super) const TICKS_PER_KEY_WORD: u64 = 4;
/// Steps that a look-up is charged, and words of its key for which it is charged one more.
pub(super) const LOOK_UP_PRICE: i64 = 4;
pub(super) const WORDS_PER_STEP: usize = 8;
/// Steps of credit with which a level starts, so that it can fill before it must show hits.
pub(super) const OPENING_CREDIT: i64 = 2048;
/// Steps of search that earn each level one of credit, so that an overdrawn one tries again.
pub(super) const STEPS_PER_TRICKLE: u64 = 512;
/// Steps that one hit can earn, so that a lucky one does not pay for look-ups for ever.
pub(super) const LARGEST_CREDIT: f64 = 1e6;

// Counting isomorphic subproblems once.

/// Bytes of forms after which the table takes no more. The first are of the largest subtrees.
pub(super) const MOST_FORM_BYTES: usize = 32 << 20;
/// Entries above which a matrix gets no forms: making one would delay a timeout for too long.
pub(super) const MOST_ENTRIES_FORMED: usize = 1 << 20;
/// Ticks of search that earn one for forms, which bounds their cost where there is no symmetry.
pub(super) const TICKS_PER_TICK_EARNED: u64 = 48;
/// Forms that one hit can pay for, so that a lucky one does not pay for ever.
pub(super) const MOST_FORMS_EARNED: u64 = 24;
/// Ticks per entry to be earned before the first form, so that a short count makes none.
pub(super) const FIRST_TICKS_PER_ENTRY: u64 = 2;
/// Rounds of refinement, which bound a form's cost. The old numbers break the ties that are left.
pub(super) const MOST_ROUNDS: u64 = 48;
/// Rounds that cost as much as building the hypergraph and writing it out.
pub(super) const ROUNDS_TO_BUILD: u64 = 8;
/// Ticks to look at an option; and in each round, for a member of an edge and for a vertex.
pub(super) const TICKS_PER_OPTION: u64 = 6;
pub(super) const TICKS_PER_MEMBER: u64 = 2;
pub(super) const TICKS_PER_VERTEX: u64 = 16;

// Clause learning, tuned on colourings, quasigroups, rosters and killers.

/// Ticks to visit a literal or a watch.
pub(super) const TICKS_PER_LEARNER_STEP: u64 = 6;
/// Conflicts per unit of the Luby sequence of restarts. Rosters want fewer, and quasigroups more.
pub(super) const RESTART_INTERVAL: u64 = 400;
/// Conflicts before the target phases are first reset, to escape a bad start. Each wait doubles.
pub(super) const FIRST_REPHASING: u64 = 30_000;
/// Fraction of its activity that a variable keeps at each conflict, so that recent ones count most.
pub(super) const ACTIVITY_DECAY: f64 = 0.93;
/// Conflicts between two reductions, per square root of the conflicts so far. The store of clauses
/// then grows as that root, which keeps propagation quick.
pub(super) const REDUCTION_INTERVAL: u64 = 30;
/// Levels that a clause may span and be spared by a reduction: always, and if it was used lately.
/// Clauses of few levels propagate most.
pub(super) const CORE_GLUE: u32 = 2;
pub(super) const USEFUL_GLUE: u32 = 6;
/// Words of four bytes for learnt clauses. Past this, a reduction comes at once and spares none.
pub(super) const MOST_LEARNT_WORDS: usize = 16 << 20;
/// Reasons that minimising a clause may follow in a row, which bounds the recursion.
pub(super) const MOST_MINIMISING_DEPTH: u32 = 100;

// The cheapest solutions, tuned on crews, packings and set covers.

/// Ticks for the portfolio's first try at a solution. Each later one has four times as many.
pub(super) const FIRST_TURN: u64 = 10_000_000;
/// Numbers read to price an option. Such reads measure *effort*, at about a nanosecond each.
pub(super) const READS_PER_OPTION: u64 = 10;
/// Effort of the first pass, past its root, which is there to have a fair solution early.
pub(super) const DIVE_PATIENCE: u64 = 2_000_000;
/// Halvings of the gap that give the first guess above the bound. A low guess is quick to refute.
pub(super) const FIRST_GUESS_HALVINGS: u32 = 6;
/// Times the effort of the last pass that a guess aims for, with the simplex method.
pub(super) const PASS_GROWTH: f64 = 4.0;
/// Effort under a guessed ceiling after which a pass without one is tried.
pub(super) const GUESS_PATIENCE: u64 = 200_000_000;
/// Times that effort which such a pass gets with subgradient steps, where it tends to be the last.
pub(super) const PLAIN_PATIENCE: u64 = 10;
/// Effort of a pass from which both kinds of prices are tried, and its factor until the next try.
pub(super) const FIRST_RACE: u64 = 3_000_000;
pub(super) const RACE_SPACING: u64 = 100;
/// Effort of a pass after which the simplex method gives way, if no easier pass allowed a race.
/// Ties cause that, and then the bounds say little.
pub(super) const UNRACED_PATIENCE: u64 = 200_000_000;
/// Options in a solution up to which subgradient steps are tried. In a deeper tree they may win an
/// early race, but their weaker bounds lose by far in the end.
pub(super) const MOST_SHALLOW: usize = 32;
/// Subgradient steps at the root; the first one's length, where 1 would reach the target if the
/// bound were linear; and the fraction of that kept after a step that fails. Prices start far from
/// their best, if there are too many items for the simplex method.
pub(super) const AT_ROOT: (u32, f64, f64) = (800, 1.0, 0.98);
/// The same below the root. Fewer steps would make a node cheaper, but the tree larger by more.
pub(super) const BELOW_ROOT: (u32, f64, f64) = (20, 1.6, 0.9);
/// Fraction of the last step's direction in the next, which damps zigzags.
pub(super) const MOMENTUM: f64 = 0.6;
/// Bits by which a price may outgrow the dearest option. The rest are for its fraction.
pub(super) const HEADROOM_BITS: i32 = 6;
/// Bits of a price's fraction, at most. More would add nothing to a bound that is rounded up.
pub(super) const MOST_FRACTION_BITS: i32 = 28;
/// Weight in branching of an option that only just fits under the ceiling, since it too must be
/// tried. One of no reduced cost weighs 1 more.
pub(super) const LEAST_WEIGHT: f64 = 0.2;
/// Items up to which the simplex method is used. It takes time as their square, or worse.
pub(super) const MOST_SIMPLEX_ITEMS: usize = 10_000;
/// Options per item in the core. A smaller one often has no solution, and must start again.
pub(super) const CORE_PER_ITEM: usize = 12;
/// Options that may join the core at once, at least, since each round prices all the others.
pub(super) const LEAST_JOINING: usize = 250;
/// Solves with fresh factors that cost as much as making them.
pub(super) const SOLVES_PER_FACTORISATION: usize = 30;
/// Pivots between two checks of the budget.
pub(super) const PIVOTS_PER_CHECK: usize = 32;
/// Squared length of the shortest edge. Lengths are inherited from other programs, so may be off.
pub(super) const LEAST_EDGE_WEIGHT: f64 = 0.01;
/// Units of cost by which perturbed costs may lower a bound, about.
pub(super) const PERTURBATION: f64 = 0.01;
/// Units of cost by which floats must pass a cutoff for integers to agree. It must be below 1.
pub(super) const CUTOFF_MARGIN: f64 = 0.05;
/// Items of one option that are paired for branching, since pairs grow as the square.
pub(super) const MOST_ITEMS_PAIRED: usize = 24;
/// Branches probed at a node, and pivots for each side. More would shrink the tree too little.
pub(super) const BRANCHES_PROBED: usize = 8;
pub(super) const PROBE_PIVOTS: usize = 25;
/// Probes of a branch after which their mean is trusted.
pub(super) const RELIABLE_PROBES: u32 = 4;
/// Value from which taking, or joining a pair, is tried first. It settles more than its opposite.
pub(super) const LIKELY_VALUE: f64 = 0.3;
/// Effort of a pass from which cuts pay, and the most rounds of them.
pub(super) const CUT_EFFORT: u64 = 20_000_000;
pub(super) const CUT_ROUNDS: u32 = 20;
/// Cliques that are grown from each option of a fractional solution.
pub(super) const CLIQUES_PER_OPTION: usize = 8;
/// Total value from which a clique is broken enough for a cut. A solution gives it at most 1.
pub(super) const LEAST_CLIQUE_VALUE: f64 = 1.05;
/// Items for each cut that a round may add, since every cut slows each later pivot.
pub(super) const ITEMS_PER_CUT: usize = 4;
/// Prices kept for backtracking, at 16 bytes each. Deeper nodes do without.
pub(super) const MOST_SAVED_PRICES: usize = 4 << 20;
/// Bytes of solutions in a batch. Each batch meets those of the batches before it again.
pub(super) const BATCH_BYTES: usize = 64 << 20;

// Estimates and samples.

/// Ticks per thread for an estimate that has no timeout: about a second.
pub(super) const ESTIMATE_TICKS: u64 = 1_000_000_000;
/// Ticks for the logarithms by which a tour thins out a branch.
pub(super) const TICKS_PER_THINNING: u64 = 150;
/// Alternatives that a tour aims to try at each depth. More would leave too few tours to compare.
pub(super) const TOUR_WIDTH: f64 = 8.0;
/// Subtrees whose counts a sampler keeps. Those near the root are met first, and cost most.
pub(super) const MOST_COUNTS_KEPT: usize = 1 << 19;
/// Ticks between a sampler's checks of the budget.
pub(super) const TICKS_PER_CHECK: u64 = 1_000_000;

// Threads and parts.

/// Threads, and entries on all their boards together. Each has its own boards, which take memory.
pub(super) const MOST_THREADS: usize = 1024;
pub(super) const MOST_ENTRIES_ON_ALL_THREADS: usize = 100_000_000;
/// Slots per part, and cubes per thread of a listing. Subtrees differ wildly in size, so it takes
/// many to even out. The first is fixed.
pub(super) const SLOTS_PER_PART: u64 = 256;
pub(super) const CUBES_PER_THREAD: u64 = 1024;
/// Cubes per thread, and batches per cube, that may wait for the reader. They bound the memory.
pub(super) const CUBES_AHEAD: usize = 8;
pub(super) const BATCHES_AHEAD: usize = 32;
/// Options at which a listing's batch is sent, since sending each solution would cost too much.
pub(super) const BATCH_OPTIONS: usize = 2048;
/// Checks of the budget after which it is sent anyway, so that rare solutions are not held back.
pub(super) const CHECKS_PER_BATCH: u32 = 64;
