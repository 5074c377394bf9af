/** Rating, explaining, making and sorting puzzles. */

import {
  amount,
  native,
  type Options,
  only,
  optionsOf,
  request,
  rowsOf,
  type Seeded,
  seeded,
  TimeoutError,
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
  requireUnique,
  unique,
} from "./rows.js";

export type Grade = "simple" | "easy" | "intermediate" | "expert";
export type Symmetry = "none" | "rotate90" | "rotate180" | "mirror" | "flip" | "random";

/** One step towards the solution. */
export interface Step {
  /** Its name. A hint's is `"mistake"` if an entry is wrong. */
  technique: string;
  /** The step and its reason, as the command prints them. */
  text: string;
  placed: Placement | null;
  /** The candidates that it rules out, other than by filling a cell. */
  eliminated: Placement[];
  /** On the Sudoku Explainer scale, how hard it is. */
  rating: number | null;
  /** On that scale, the cells that its reason rests on; or the wrong entries. */
  cells: Cell[];
}

interface StepRow {
  answer: string | null;
  hint: string | null;
  technique: string | null;
  placed: Named | null;
  eliminated: Named[] | null;
  rating: string | null;
  cells: string[] | null;
}

const STEP = ["answer", "hint", "technique", "placed", "eliminated", "rating", "cells"] as const;

function stepOf({ answer, hint, technique, placed, eliminated, rating, cells }: StepRow): Step {
  return {
    technique: technique ?? hint ?? "",
    text: answer ?? "",
    placed: placed && placementOf(placed),
    eliminated: (eliminated ?? []).map(placementOf),
    rating: rating === null ? null : Number(rating),
    cells: (cells ?? []).map(cellOf),
  };
}

/** The next step from the givens or from a player's `entries`, or `null` if it is solved. */
export function hint(puzzle: string, entries?: string, options: Options = {}): Step | null {
  const row = unique<StepRow>("hint", STEP, puzzle, options, entries);
  return row.hint === "solved" ? null : stepOf(row);
}

/** A step, and the position on which it is taken. */
export interface ExplainedStep extends Step {
  /** The givens and the digits written so far. */
  grid: string;
  /** The digits that each cell holds or may still hold. */
  candidates: number[][];
}

/**
 * Every step of a solution. Those behind the four grades guess where they must, and may end in a
 * contradiction. Sudoku Explainer's never guess, and need a classic 9x9 puzzle with one solution.
 */
export function explain(
  puzzle: string,
  options: Options & { scale?: "grades" | "se" } = {},
): ExplainedStep[] {
  type Row = StepRow & { grid: string; marks: number[][] };
  const asked = { ...optionsOf(options), positions: true };
  const rows = finished<Row>("explain", [...STEP, "grid", "marks"], puzzle, asked);
  if (options.scale === "se") requireUnique(rows.at(-1));
  return rows
    .filter((row) => row.technique !== null)
    .map((row) => ({ ...stepOf(row), grid: row.grid, candidates: row.marks }));
}

/** A unique puzzle's grade, or its rating on the Sudoku Explainer scale. */
export function rate(puzzle: string, options?: Options & { scale?: "grades" }): Grade;
export function rate(puzzle: string, options: Options & { scale: "se" }): number;
export function rate(puzzle: string, options: Options = {}): Grade | number {
  type Rated = { difficulty: Grade | null; rating: string | null };
  const { difficulty, rating } = unique<Rated>("rate", ["difficulty", "rating"], puzzle, options);
  return difficulty ?? Number(rating);
}

/** One number, or the least and the most. */
type Range = number | readonly [number, number];

export interface GenerateOptions extends Options, Seeded {
  difficulty?: Grade;
  symmetry?: Symmetry;
  /** On the Sudoku Explainer scale. */
  rating?: Range;
  clues?: Range;
  /** A grid that is not blank in just the cells that are to hold clues. */
  pattern?: string;
  /** Random cages in place of givens. */
  killer?: boolean;
  /** Random regions in place of boxes. */
  jigsaw?: boolean;
}

export interface Generated {
  /** With its rules, if it has any. */
  puzzle: string;
  solution: string;
}

/**
 * Makes `n` puzzles with one solution and no needless clue. With `rating`, `clues` or `pattern`,
 * clues may be needless, and the timeout is for them all.
 */
export function generate(n: number, options: GenerateOptions = {}): Generated[] {
  type Made = { answer: string; solution: string; reason: string | null };
  const { clues, rating } = optionsOf(options);
  const range = (given: Range | undefined) => (typeof given === "number" ? [given, given] : given);
  const asked = {
    ...seeded(options),
    count: amount(n, 0),
    clues: range(clues),
    rating: range(rating),
  };
  const empty = native().emptyGrid(request("generate", [], asked));
  const rows = rowsOf(one<Made>("generate", ["answer", "solution", "reason"], empty, asked));
  const end = rows.find(({ status }) => status !== "unique");
  const made = rows
    .filter((row) => row !== end)
    .map(({ answer, solution }) => ({ puzzle: answer, solution }));
  if (end?.status === "timeout") throw new TimeoutError(end.reason ?? undefined, made);
  if (end) throw new Error(end.reason ?? end.status);
  return made;
}

export interface MinimizeOptions extends Options {
  /** It picks the order in which clues are tried. The default is 0. */
  seed?: number | bigint;
  symmetry?: Symmetry;
  /** Drop needless cages, lines and the like too. */
  constraints?: boolean;
}

/** Drops clues from a unique puzzle, or from a full grid, while it stays unique. */
export function minimize(puzzle: string, options: MinimizeOptions = {}): string {
  return unique<{ answer: string }>("minimize", ["answer"], puzzle, options).answer;
}

/** The minlex form of a classic 4x4, 6x6 or 9x9 grid. Equivalent puzzles have the same one. */
export function canonical(puzzle: string, options: Options = {}): string {
  return only(one<{ answer: string }>("canonical", ["answer"], puzzle, options).answer);
}

/** For each puzzle, whether no earlier one is equivalent. */
export function dedupe(puzzles: Iterable<string>, options: Options = {}): boolean[] {
  return many<{ isHopedFor: boolean }>("dedupe", ["isHopedFor"], puzzles, options).isHopedFor;
}

/** An equivalent puzzle, drawn at random. */
export function shuffle(puzzle: string, options: Options & Seeded = {}): string {
  return only(one<{ answer: string }>("shuffle", ["answer"], puzzle, seeded(options)).answer);
}
