/** General exact cover. */

import {
  amount,
  bytes,
  COUNT,
  type Contents,
  type Count,
  counts,
  list,
  listed,
  native,
  only,
  optionsOf,
  type ReadOptions,
  receive,
  request,
  rowsOf,
  type SearchOptions,
  type Seeded,
  seeded,
  shown,
  type Table,
  TimeoutError,
  text,
} from "./calls.js";

/** Items and colours are compared as strings, so `1` and `"1"` are the same. */
export type Label = string | number;

/** The items of an option. As an object or a map, it gives each a colour or `null`. */
export type Option = Iterable<Label> | Labelled<Label | null>;

type Labelled<Value> = Readonly<Record<Label, Value>> | ReadonlyMap<Label, Value>;

export interface Declarations {
  /**
   * The primary items, if not all that the options hold but the secondary. As an object or a map,
   * it says how often a solution holds each: a number, or the least and the most.
   */
  primary?: Iterable<Label> | Labelled<number | readonly [number, number]>;
  /** The items that a solution holds at most once, or in one colour. */
  secondary?: Iterable<Label>;
  /** A whole number for each option. */
  costs?: Iterable<number | bigint>;
}

export interface ListOptions extends SearchOptions {
  /** Stop at this many solutions. */
  limit?: number | bigint;
}

export interface Priced {
  cost: bigint;
  options: number[];
}

/** A solution is a set of options that holds each primary item once, given as their indices. */
export class Problem {
  #source: Uint8Array;
  #format: string | undefined;
  #options: string[][];

  constructor(options: Iterable<Option>, declarations: Declarations = {}) {
    this.#source = bytes(JSON.stringify(describe(options, declarations)));
    this.#options = this.#read({});
  }

  /** Reads a file as the command does: Knuth's format, a matrix, or OR-Library's. */
  static read(
    contents: Contents,
    options: { format?: string } & Pick<ReadOptions, "onWarning"> = {},
  ): Problem {
    const { format = "auto", onWarning: _, ...others } = optionsOf(options);
    for (const name of Object.keys(others))
      throw new TypeError(`${name} is not format or onWarning`);
    const problem = new Problem([]);
    problem.#source = bytes(contents).slice();
    problem.#format = text("format", format);
    problem.#options = problem.#read(options);
    return problem;
  }

  /** The items of each option. One that has no primary item is in no solution, and has none here. */
  get options(): readonly (readonly string[])[] {
    return this.#options;
  }

  /** Any one solution, or `null` if there is none. */
  solve(options: SearchOptions = {}): number[] | null {
    return this.#list("solve", options)[0] ?? null;
  }

  /** The solutions in a fixed order: all of them, or the first `limit`. */
  solutions(options: ListOptions = {}): number[][] {
    return this.#list("list", options);
  }

  /** `n` solutions drawn uniformly, with replacement; or none if there are none. */
  sample(n: number, options: SearchOptions & Seeded = {}): number[][] {
    return this.#list("sample", { ...seeded(options), size: amount(n, 1) });
  }

  count(options: ListOptions = {}): Count {
    return only(counts(this.#ask("count", COUNT, options)));
  }

  /** The `limit` cheapest solutions, in order of cost. A `TimeoutError` has the best that were found. */
  cheapest(limit = 1, options: SearchOptions = {}): Priced[] {
    type Row = { status: string; answer: number[] | null; cost: string; reason: string };
    const asked = { ...optionsOf(options), limit };
    const rows = rowsOf(this.#ask<Row>("cheapest", ["status", "answer", "cost", "reason"], asked));
    const found = rows.flatMap(({ answer, cost }) =>
      answer ? [{ cost: BigInt(cost), options: answer }] : [],
    );
    const end = rows.at(-1);
    if (end?.status === "timeout") throw new TimeoutError(end.reason, found);
    return found;
  }

  #read(options: ReadOptions): string[][] {
    return receive<{ options: string[][] }>(
      native().coverOptions(this.#source, this.#format),
      options,
    ).options;
  }

  #list(question: string, options: object): number[][] {
    return listed(
      this.#ask<{ status: string; answer: number[] }>(question, ["status", "answer"], options),
    );
  }

  #ask<Row>(question: string, wanted: readonly string[], options: object): Table<Row> {
    return receive(
      native().askCover(request(question, wanted, options), this.#source, this.#format),
    );
  }
}

/** See `Description` in the module. */
function describe(given: Iterable<Option>, declarations: Declarations): object {
  const { primary, secondary = [], costs, ...others } = optionsOf(declarations);
  for (const name of Object.keys(others))
    throw new TypeError(`${name} is not primary, secondary or costs`);
  const optional = list("secondary", secondary).map((item) => label("secondary", item));
  const isSecondary = new Set(optional);
  const options = list("options", given).map((option, at) =>
    entries<Label | null>(`option ${at}`, option, null).map(([item, colour]) => {
      const [, name = item] = /^(.*)[:=]/.exec(item) ?? [];
      if (!primary && !isSecondary.has(item) && isSecondary.has(name)) {
        throw new Error(
          `option ${at}: "${item}" looks like a colour: write the option as an object`,
        );
      }
      return [item, colour === null ? null : label(`option ${at}`, colour)];
    }),
  );
  const priced =
    costs && list("costs", costs).map((cost) => whole("a cost", cost, 2n ** 64n).toString());
  if (priced && priced.length !== options.length) {
    throw new RangeError(`there are ${options.length} options, but ${priced.length} costs`);
  }
  const bounds = ([item, times]: [string, number | readonly number[]]) => {
    const ends = Array.isArray(times) && times.length === 2 ? times : [times, times];
    return [
      item,
      ...ends.map((end) => Number(whole(`the multiplicity of "${item}"`, end, 2n ** 32n, 0n))),
    ];
  };
  return {
    primary: primary && entries("primary", primary, 1).map(bounds),
    secondary: optional,
    options,
    costs: priced ?? [],
  };
}

/** The labels of a list, each with the `usual` value; or those of an object or a map, with theirs. */
function entries<Value>(
  place: string,
  given: Iterable<Label> | Labelled<Value>,
  usual: Value,
): [string, Value][] {
  const isRecord = typeof given === "object" && given !== null && !(Symbol.iterator in given);
  const pairs: [unknown, Value][] =
    given instanceof Map
      ? [...given]
      : isRecord
        ? Object.entries(given)
        : list(place, given as Iterable<Label>).map((item) => [item, usual]);
  return pairs.map(([item, value]) => [label(place, item), value]);
}

function label(place: string, given: unknown): string {
  if (typeof given === "string" || Number.isFinite(given)) return String(given);
  throw new TypeError(`${place}: an item or a colour is a string or a number, not ${shown(given)}`);
}

function whole(name: string, given: unknown, end: bigint, least = 1n - end): bigint {
  const value =
    typeof given === "bigint" || Number.isSafeInteger(given) ? BigInt(given as number) : end;
  if (value >= least && value < end) return value;
  throw new RangeError(
    `${name} is a whole number from ${least} to ${end - 1n}, not ${shown(given)}`,
  );
}
