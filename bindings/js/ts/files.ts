/** Reading puzzles and files, and drawing. */

import {
  bytes,
  type Contents,
  native,
  type Options,
  receive,
  request,
  type Table,
  text,
  warn,
} from "./calls.js";
import type { Placement } from "./rows.js";

/** A puzzle's parts. */
export interface Parsed {
  /** The whole puzzle on one line, in the alphabet `1-9A-P`: its grid, and after `; ` any rules. */
  text: string;
  /** A character for each cell; or, if it has pencilmarks, `size` characters. */
  grid: string;
  /** Its written rules, with `; ` between them. */
  rules: string;
  /** The number of digits. */
  size: number;
  /** Every cell in reading order, with its given or 0. */
  cells: Placement[];
}

/** Reads one puzzle, in any form that the command does. */
export function parse(puzzle: string, options: Options = {}): Parsed {
  return receive(native().parse(request("copy", [], options), text("the puzzle", puzzle)), options);
}

/** What to draw in a puzzle's empty cells: a grid's digits, or each cell's candidates. */
export type Filling = string | readonly (readonly number[])[] | null;

/** One puzzle with its rules, as an SVG image for a screen. A cell is one unit wide, from 0, 0. */
export function toSvg(puzzle: string, answer?: Filling, options?: Options): string;
/** Puzzles on A4 pages, to print. */
export function toSvg(
  puzzles: readonly string[],
  answers?: readonly Filling[] | null,
  options?: Options,
): string;
export function toSvg(
  puzzles: string | readonly string[],
  answers?: Filling | readonly Filling[],
  options: Options = {},
): string {
  const isSheet = Array.isArray(puzzles);
  if (isSheet && answers && !(Array.isArray(answers) && answers.length === puzzles.length)) {
    throw new TypeError(`answers: expected a list of ${puzzles.length}`);
  }
  const figures = isSheet
    ? puzzles.map((puzzle, at) => [text(`row ${at}`, puzzle), answers?.[at]])
    : [[text("the puzzle", puzzles), answers]];
  const drawn = native().draw(request("copy", [], options), JSON.stringify(figures), isSheet);
  return receive<{ svg: string }>(drawn, options).svg;
}

/** What a file leaves open. */
export interface FileOptions extends Options {
  format?: "auto" | "line" | "grid" | "csv" | "json" | "xml";
  /** The column or key of the puzzles: its name, or its position from 1. */
  column?: string | number;
}

/** The results for some consecutive records of a file. */
export interface Part {
  /** The line on which each starts, from 1. */
  line: number[];
  /** Each one's verdict, or `"invalid"` if it can't be read. */
  status: string[];
  /** Why each is invalid, or `null`. */
  reason: (string | null)[];
  /** The same with each puzzle and its result, as CSV. The first part's begins with the header. */
  csv: Uint8Array<ArrayBuffer>;
  /** The share of the file that has been read, from 0 to 1. */
  progress: number;
}

/** Runs a job on every record of a file, in bounded memory, and gives `onPart` the results in order. */
export function runFile(
  job: "solve" | "check" | "count",
  contents: Contents,
  onPart: (part: Part) => void,
  options: FileOptions & { first?: boolean; limit?: number | bigint } = {},
): void {
  if (!["solve", "check", "count"].includes(job))
    throw new RangeError("the job is solve, check or count");
  eachPart<object>(job, [], contents, onPart, options);
}

/** A file's puzzles, each on one line with its rules. A record that can't be read is an error. */
export function read(contents: Contents, options: FileOptions = {}): string[] {
  const parts: string[][] = [];
  eachPart<{ answer: string }>(
    "copy",
    ["answer"],
    contents,
    ({ line, reason, answer }) => {
      const bad = reason.findIndex((it) => it !== null);
      if (bad >= 0) throw new Error(`line ${line[bad]}: ${reason[bad]}`);
      parts.push(answer);
    },
    options,
  );
  return parts.flat();
}

function eachPart<Row>(
  job: string,
  wanted: string[],
  contents: Contents,
  onPart: (part: Part & Table<Row>) => void,
  options: FileOptions,
): void {
  const all = bytes(contents);
  const asked = request(job, ["line", "status", "reason", ...wanted], options);
  const listener = (table: string, csv: Uint8Array<ArrayBuffer>, done: number) =>
    onPart({ ...receive<Part & Table<Row>>(table), csv, progress: done / all.length });
  warn(native().runFile(asked, all, listener), options);
}
