/** Running a job on puzzles. */

import {
  bytes,
  list,
  native,
  type Options,
  receive,
  request,
  rowsOf,
  type Table,
  TimeoutError,
  text,
} from "./calls.js";

/** A cell's place, from 0. */
export interface Cell {
  row: number;
  column: number;
}

/** A digit in a cell. Digits count from 1, in any alphabet. */
export interface Placement extends Cell {
  digit: number;
}

type Columns<Row> = readonly (keyof Row & string)[];
type WithStatus<Row> = Row & { status: string };

/** The columns for a batch. */
export function many<Row>(
  job: string,
  wanted: Columns<Row>,
  puzzles: Iterable<string>,
  options: Options,
): Table<Row> {
  const all = list("puzzles", puzzles);
  const stray = all.findIndex((puzzle) => typeof puzzle !== "string" || puzzle.includes("\0"));
  if (stray >= 0) text(`row ${stray}`, all[stray]);
  if (all.length > MOST_PUZZLES)
    throw new RangeError("a batch may have 2 million puzzles; runFile takes any number");
  const texts = bytes(all.length ? `${all.join("\0")}\0` : "");
  return receive(native().runMany(request(job, wanted, options), texts), options);
}

const MOST_PUZZLES = 2_000_000;

/** The columns for one puzzle, and what goes `beside` it. */
export function one<Row>(
  job: string,
  wanted: Columns<Row>,
  puzzle: string,
  options: Options,
  beside?: string,
): Table<WithStatus<Row>> {
  const other = beside === undefined ? beside : text("the grid", beside);
  const asked = request(job, ["status", ...wanted], options);
  return receive(native().runOne(asked, text("the puzzle", puzzle), other), options);
}

/** The rows for one puzzle. It throws if the time ran out. */
export function finished<Row>(...call: Parameters<typeof one<Row>>): WithStatus<Row>[] {
  const rows = rowsOf<WithStatus<Row>>(one<Row>(...call));
  if (rows.some(({ status }) => status === "timeout" || status === "undecided"))
    throw new TimeoutError();
  return rows;
}

/** The row of a job that needs a puzzle with one solution. */
export function unique<Row>(...call: Parameters<typeof one<Row>>): Row {
  return requireUnique(finished<Row>(...call)[0]);
}

export function requireUnique<Row extends { status: string }>(row: Row | undefined): Row {
  if (row?.status === "unique") return row;
  throw new Error(`the puzzle has ${row?.status === "none" ? "no" : "more than one"} solution`);
}

/** The cell with a name such as `B3`. */
export function cellOf(name: string): Cell {
  return { row: name.charCodeAt(0) - "A".charCodeAt(0), column: Number(name.slice(1)) - 1 };
}

/** A placement as the module writes it. */
export interface Named {
  cell: string;
  digit: number;
}

export function placementOf({ cell, digit }: Named): Placement {
  return { ...cellOf(cell), digit };
}
