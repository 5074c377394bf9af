//! Interleaved problems, against brute force on each.

use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::cover::matrix::Item;
use crate::cover::sample::Sampler;
use crate::cover::solutions::ascending;
use crate::cover::tests::random::{brute_force, matrices, seeded};
use crate::cover::tests::{dominoes, from_options};
use crate::search::{Monitor, Random};

/// The matrices as one, shuffled, and per option its matrix and its number there.
fn interleaved(matrices: &[Arc<Matrix>], seed: u64) -> (Arc<Matrix>, Vec<(usize, u32)>) {
    let (mut whole, mut random) = (Matrix::default(), Random::new(seed, 0));
    let (mut firsts, mut sources) = (Vec::new(), Vec::new());
    for (index, matrix) in matrices.iter().enumerate() {
        firsts.push(whole.items().len() as u32);
        matrix.items().iter().for_each(|&item| _ = whole.push_item(item));
        sources.extend((0..matrix.option_count() as u32).map(|option| (index, option)));
    }
    random.shuffle(&mut sources);
    for &(index, option) in &sources {
        let moved = |&entry: &Entry| Entry { item: entry.item + firsts[index], ..entry };
        whole.push_option(matrices[index].option(option).iter().map(moved));
    }
    let mut order: Vec<u32> = (0..whole.items().len() as u32).collect();
    random.shuffle(&mut order);
    (Arc::new(whole.with_items_in(&order)), sources)
}

fn count(matrices: &[Arc<Matrix>], limit: Option<u64>, ticks: u64) -> String {
    let factors = &Factor::all_of(&interleaved(matrices, 1).0);
    let budget = &Budget::of_steps(ticks, &Monitor::default());
    Product { factors, engine: Engine::Auto, threads: 1, budget }.count(limit).0.count.to_string()
}

/// Langford pairs, of which there are none if `n` is 1 or 2 modulo 4.
fn langford(n: usize) -> Arc<Matrix> {
    let pairs = |d: usize| (n..3 * n - d - 1).map(move |at| vec![d - 1, at, at + d + 1]);
    from_options(&vec![Item::PRIMARY; 3 * n], (1..=n).flat_map(pairs))
}

#[test]
fn counts_multiply() {
    let parts = [langford(8), dominoes(8, 30), langford(8), langford(7)];
    let tilings: BigUint = count(&parts[1..2], None, 1 << 30).parse().unwrap();
    assert_eq!(count(&parts, None, 1 << 30), (tilings * (300 * 300 * 52_u32)).to_string());
}

#[test]
fn a_hard_factor_does_not_hide_a_larger_one_with_no_solution() {
    assert_eq!(count(&[langford(21), dominoes(5, 141)], None, 1 << 30), "0");
}

#[test]
fn a_product_cut_short_is_a_bound() {
    let parts = [langford(7), langford(16)];
    assert!(count(&parts, None, 10_000_000).ends_with('+'));
    assert_eq!(count(&[langford(7), langford(21)], Some(5), 10_000_000), "0+");
}

proptest! {
    #![proptest_config(seeded(400))]

    /// Under `learning` there is no head start, so the items are put in order too.
    #[test]
    fn every_question_agrees_with_brute_force(
        parts in vec(matrices().prop_filter("most have solutions", |it| {
            it.option_count() == 5 || !brute_force(it).is_empty()
        }), 1..4),
        limit in prop::option::of(0..20_u64),
        engine in prop::sample::select(Engine::ALL),
        seed: u64,
    ) {
        let (whole, sources) = interleaved(&parts, seed);
        let solutions: Vec<_> = parts.iter().map(|part| brute_force(part)).collect();
        let total: BigUint = solutions.iter().map(Vec::len).product::<usize>().into();
        let solves = |options: Vec<u32>| solutions.iter().enumerate().all(|(index, solutions)| {
            let own = options.iter().map(|&it| sources[it as usize]).filter(|it| it.0 == index);
            solutions.contains(&ascending(own.map(|it| it.1)))
        });
        let (factors, budget) = (&Factor::all_of(&whole), &Budget::default());
        let all = Product { factors, engine, threads: 1, budget };

        let (result, solution) = all.count(limit);
        prop_assert_eq!(&result.count, &Count::up_to(total.clone(), limit, None));
        prop_assert!(result.count.at_least() == BigUint::ZERO || solves(solution));

        let mut sum = BigUint::ZERO;
        for part in (1..=3).filter_map(|index| Part::new(index, 3)) {
            let count = all.count_part(part, None).exact().unwrap();
            let on_links = Product { engine: Engine::Dlx, ..all }.count_part(part, limit);
            prop_assert_eq!(on_links, Count::up_to(count.clone(), limit, None));
            sum += count;
        }
        prop_assert_eq!(&sum, &total);

        let sample = Sampler::unordered(&whole, engine, seed).draw(budget).unwrap();
        prop_assert!(sample.map_or(total == BigUint::ZERO, solves));
    }
}

#[test]
fn factors_are_sampled_independently() {
    let (whole, _) = interleaved(&[dominoes(2, 3), dominoes(3, 2)], 1);
    let (mut sampler, mut drawn) = (Sampler::unordered(&whole, Engine::Auto, 1), Vec::new());
    drawn.resize_with(900, || ascending(sampler.draw(&Budget::default()).unwrap().unwrap()));
    drawn.sort();
    let times: Vec<usize> = drawn.chunk_by(|a, b| a == b).map(<[_]>::len).collect();
    assert!(times.len() == 9 && times.iter().all(|it| (70..130).contains(it)), "{times:?}");
}
