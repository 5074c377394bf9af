/** Solving, checking and counting. */

import {
  amount,
  COUNT,
  type Count,
  counts,
  listed,
  type Options,
  only,
  optionsOf,
  type Seeded,
  seeded,
  type Table,
} from "./calls.js";
import {
  type Cell,
  cellOf,
  finished,
  many,
  type Named,
  one,
  type Placement,
  placementOf,
} from "./rows.js";

/** How many solutions a puzzle has. It is `"timeout"` only if the options have one. */
export type Verdict = "unique" | "multiple" | "none" | "timeout";

export interface SolveOptions extends Options {
  /** Stop at any one solution, without testing uniqueness. Its status is then `"solved"`. */
  first?: boolean;
}

export interface CountOptions extends Options {
  /** Stop at this many solutions. */
  limit?: number | bigint;
}

type Solved = { solution: string | null; status: Verdict | "solved" };

/** A solution, or `null` if there is none. A puzzle with several always gets the same one. */
export function solve(puzzle: string, options: SolveOptions = {}): string | null {
  return only(finished<Solved>("solve", ["solution"], puzzle, options)).solution;
}

/** Each puzzle's solution and status. The solution is `null` for `"none"` and `"timeout"`. */
export function solveBatch(
  puzzles: Iterable<string>,
  options: SolveOptions = {},
): { solutions: (string | null)[]; status: (Verdict | "solved")[] } {
  const { solution, status }: Table<Solved> = many<Solved>(
    "solve",
    ["solution", "status"],
    puzzles,
    options,
  );
  return { solutions: solution, status };
}

/** Whether a puzzle has one solution, several or none. */
export function check(puzzle: string, options: Options = {}): Verdict {
  return only(one("check", [], puzzle, options).status) as Verdict;
}

/** Each puzzle's verdict, far faster than in a loop. */
export function checkBatch(puzzles: Iterable<string>, options: Options = {}): Verdict[] {
  return many<{ status: Verdict }>("check", ["status"], puzzles, options).status;
}

type Counted = { count: string; exact: boolean };

/** The number of solutions. */
export function count(puzzle: string, options: CountOptions = {}): Count {
  return only(counts(one<Counted>("count", COUNT, puzzle, options)));
}

/** Each puzzle's number of solutions. */
export function countBatch(puzzles: Iterable<string>, options: CountOptions = {}): Count[] {
  return counts(many<Counted>("count", COUNT, puzzles, options));
}

/** The solutions in a fixed order: all of them, or the first `limit`. */
export function solutions(puzzle: string, options: CountOptions = {}): string[] {
  return listed(one<{ answer: string }>("list", ["answer"], puzzle, options));
}

/** `n` solutions drawn uniformly, with replacement; or none if there are none. */
export function sample(puzzle: string, n: number, options: Options & Seeded = {}): string[] {
  return solutions(puzzle, { ...seeded(options), limit: amount(n, 1) });
}

/** For each cell, the digits that it takes in some solution; or `null` if there is none. */
export function candidates(puzzle: string, options: Options = {}): number[][] | null {
  return only(
    finished<{ candidates: number[][] | null }>("candidates", ["candidates"], puzzle, options),
  ).candidates;
}

/** Each single clue that would make a puzzle unique. */
export function fixes(puzzle: string, options: Options = {}): Placement[] {
  const asked = { ...optionsOf(options), fixes: true };
  const [row] = finished<{ fixes: Named[] | null }>("candidates", ["fixes"], puzzle, asked);
  return (row?.fixes ?? []).map(placementOf);
}

/**
 * The givens to blame if a puzzle has no solution: all that repeat a digit in a unit, or else a set
 * that has no solution by itself and none to spare. It is empty if there is a solution, and if the
 * rules alone allow none.
 */
export function clashes(puzzle: string, options: Options = {}): Cell[] {
  return only(finished<{ cells: string[] }>("clashes", ["cells"], puzzle, options)).cells.map(
    cellOf,
  );
}

/** What is wrong with an answer, in words, or `null` if it is a solution. */
export function findFault(puzzle: string, answer: string, options: Options = {}): string | null {
  const asked = { ...optionsOf(options), skip_cells: true };
  return only(finished<{ reason: string | null }>("verify", ["reason"], puzzle, asked, answer))
    .reason;
}
