/** Tilings by polyominoes and polycubes. */

import {
  amount,
  COUNT,
  type Count,
  counts,
  listed,
  native,
  only,
  optionsOf,
  type ReadOptions,
  receive,
  request,
  type SearchOptions,
  type Seeded,
  seeded,
  type Table,
  text,
  warn,
} from "./calls.js";

export interface Rules extends Pick<ReadOptions, "onWarning"> {
  /** Use each piece any number of times. */
  reuse?: boolean;
  /** Never turn a flat piece over. */
  oneSided?: boolean;
}

export interface TileOptions extends SearchOptions {
  /** Take one tiling of each class, under the board's turns and reflections. */
  distinct?: boolean;
}

export interface Tiling {
  /** Each piece's cells, as layer, row and column from 0. */
  pieces: { name: string; cells: [number, number, number][] }[];
  /** As the command draws it in text. */
  picture: string;
  toSvg(): string;
}

/** A board to cover exactly with pieces. */
export class Puzzle {
  readonly #source: string;

  /**
   * @param board A box such as `"6x10"` or `"3x4x5"`, or a picture with `#` for a cell and `.` for none.
   * @param pieces A set such as `"pentominoes"` or `"soma"`, or named pictures.
   */
  constructor(board: string, pieces: string, rules: Rules = {}) {
    const { reuse = false, oneSided = false, onWarning: _, ...others } = optionsOf(rules);
    for (const name of Object.keys(others))
      throw new TypeError(`${name} is not reuse, oneSided or onWarning`);
    this.#source = JSON.stringify([
      text("the board", board),
      text("the pieces", pieces),
      reuse,
      oneSided,
    ]);
    warn(native().tileRemarks(this.#source), rules);
  }

  /** Any one tiling, or `null` if there is none. */
  solve(options: SearchOptions = {}): Tiling | null {
    return this.#list("solve", options)[0] ?? null;
  }

  /** The tilings in a fixed order: all of them, or the first `limit`. */
  solutions(options: TileOptions & { limit?: number | bigint } = {}): Tiling[] {
    return this.#list("list", options);
  }

  /** `n` tilings drawn uniformly, with replacement; or none if there are none. */
  sample(n: number, options: TileOptions & Seeded = {}): Tiling[] {
    return this.#list("sample", { ...seeded(options), size: amount(n, 1) });
  }

  count(options: TileOptions & { limit?: number | bigint } = {}): Count {
    return only(counts(this.#ask("count", COUNT, options)));
  }

  #list(question: string, options: object): Tiling[] {
    type Row = { status: string; answer: number[]; drawing: string };
    const rows = this.#ask<Row>(question, ["status", "answer", "drawing"], options);
    return listed(rows, (placements, at) => ({
      ...JSON.parse(rows.drawing[at] as string),
      toSvg: () => native().tileSvg(this.#source, Uint32Array.from(placements)),
    }));
  }

  #ask<Row>(question: string, wanted: readonly string[], options: object): Table<Row> {
    return receive(native().askTile(request(question, wanted, options), this.#source));
  }
}
