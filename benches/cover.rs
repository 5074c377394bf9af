//! Counting exact covers on each engine, on one thread.

#![allow(missing_docs, reason = "criterion's macros define a public function")]

use criterion::{Criterion, criterion_group, criterion_main};
use dlxs::cover::{Engine, Solver};

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/cover/problems.rs"]
mod problems;

fn count(criterion: &mut Criterion) {
    let texts = [
        ("queens-11", problems::queens(11)),
        ("langford-11", problems::langford(11)),
        ("dominating-queens-7", problems::dominating_queens(7, 4)),
        ("two-per-line-7", problems::two_per_line(7)),
        ("cycle-colourings-30", problems::cycle_colourings(30, 4)),
    ];
    for (name, text) in texts {
        let (problem, mut group) = (problems::parse(&text), criterion.benchmark_group(name));
        group.sample_size(10);
        for &engine in Engine::ALL {
            let solver = Solver::new().engine(engine).threads(1);
            group.bench_function(engine.name(), |run| run.iter(|| solver.count(&problem, None)));
        }
    }
}

criterion_group!(benches, count);
criterion_main!(benches);
