/** What every call does on its way into the module and out of it. */

import instantiate, * as exported from "./native.js";

/** The options of any search. */
export interface SearchOptions {
  /** The seconds that each puzzle or problem may take. */
  timeout?: number;
  /** The way to search, as the command's `--engine`. */
  engine?: string;
}

/** What a puzzle's text leaves open. Each is the command's option of that name. */
export interface ReadOptions {
  /** Rules for the whole grid, such as `"x"`, `"windoku"`, `"antiknight"` or `"latin"`. */
  variant?: string | readonly string[];
  /** The rows and the columns of a box. */
  box?: readonly [number, number];
  /** A jigsaw's layout: a label for each cell. */
  regions?: string;
  /** Written rules, such as `"cage 12 A1 A2; thermometer B1 B2"`. They add to a puzzle's own. */
  rules?: string;
  /** The alphabet, such as `"0-F"`. */
  symbols?: string;
  /** The rules to go on without, if they can't be applied: names, `"drawings"` or `"all"`. */
  ignore?: string | readonly string[];
  /** Hears what was left out or assumed. The default is `console.warn`. */
  onWarning?: (message: string) => void;
}

/** The options of a job on puzzles. */
export interface Options extends SearchOptions, ReadOptions {}

/** A seed is a whole number below 2⁶⁴. It gives what it gives the command. The default is random. */
export interface Seeded {
  seed?: number | bigint;
}

/** A number of solutions. If it is not `exact`, a limit or a timeout cut the search short. */
export interface Count {
  value: bigint;
  exact: boolean;
}

/** The time ran out in a call that has no other way to say so. */
export class TimeoutError<Found = never> extends Error {
  override name = "TimeoutError";
  /** The results up to then, if the call gives several. */
  readonly found: Found[];

  constructor(message = "the time ran out", found: Found[] = []) {
    super(message);
    this.found = found;
  }
}

let loading: Promise<unknown> | undefined;
let isLoaded = false;

/**
 * Loads the WebAssembly module. In a browser or a worker, await it before any other call. In Node,
 * the import has done it. `module` is needed only if the file is not beside this script: its
 * address, its bytes, a `Response` or a `WebAssembly.Module`.
 */
export async function init(module?: string | object): Promise<void> {
  loading ??= instantiate({ module_or_path: module ?? new URL("native_bg.wasm", import.meta.url) });
  try {
    await loading;
    isLoaded = true;
  } catch (error) {
    loading = undefined;
    throw error;
  }
}

/** The same from bytes at hand, for Node. @internal */
export function initFrom(module: BufferSource): void {
  loading = Promise.resolve(exported.initSync({ module }));
  isLoaded = true;
}

/** @internal Its types are the DOM's, which a project for Node does not have. */
export function native(): typeof exported {
  if (!isLoaded) throw new Error("dlxs is not loaded yet: `await init()` first");
  return exported;
}

/** A job's rows, as a list for each column. */
export type Table<Row> = { [Column in keyof Row]: Row[Column][] };

type Kind = [string, (value: unknown) => boolean];

const isText = (value: unknown) => typeof value === "string";
const wholeFrom = (least: number): Kind => [
  `a whole number from ${least} (past 2^53, a BigInt below 2^64)`,
  (it) =>
    (typeof it === "bigint" ? it < 2n ** 64n : Number.isSafeInteger(it)) && Number(it) >= least,
];
const each = (names: string, kind: Kind) => names.split(" ").map((name) => [name, kind] as const);

/** The module refuses a value of the wrong type too, but without the option's name. */
const KINDS = new Map<string, Kind>([
  ...each("seed", wholeFrom(0)),
  ...each("limit", wholeFrom(1)),
  ...each("engine regions rules symbols pattern", ["a string", isText]),
  ...each("variant ignore", ["a name or a list of names", (it) => [it].flat().every(isText)]),
  ...each("box clues rating", [
    "a list of two numbers",
    (it) => Array.isArray(it) && it.length === 2 && it.every(Number.isFinite),
  ]),
]);

/** A number of results, which is easily left out before the options. */
export function amount(n: unknown, least: number): number {
  const [kind, fits] = wholeFrom(least);
  if (fits(n)) return n as number;
  throw new TypeError(`the number wanted: expected ${kind}, found ${shown(n)}`);
}

/** The JSON of a request for the `wanted` columns. The job takes the options that no one else does. */
export function request(job: string, wanted: readonly string[], options: object): string {
  for (const [name, value] of Object.entries(optionsOf(options))) {
    const [kind, fits] = KINDS.get(name) ?? [];
    if (value !== undefined && fits?.(value) === false)
      throw new TypeError(`${name}: expected ${kind}, found ${shown(value)}`);
  }
  const {
    timeout,
    engine,
    variant,
    box,
    regions,
    rules,
    symbols,
    ignore,
    format,
    column,
    ...rest
  } = options as Record<string, unknown>;
  if (timeout !== undefined && !(typeof timeout === "number" && timeout > 0)) {
    throw new RangeError(`timeout is a positive number of seconds, not ${shown(timeout)}`);
  }
  const names = (given: unknown) => (isText(given) ? given.split(",") : given);
  const converted = { variants: names(variant), ignore: names(ignore), column: column?.toString() };
  const reading = json({ ...converted, box, regions, rules, symbols, format });
  const own = json({ ...rest, onWarning: undefined });
  return JSON.stringify({ job, wanted, timeout, engine, reading, options: own });
}

/** Options as a caller gave them. A number there is most likely a limit without its name. */
export function optionsOf<Given extends object>(options: Given): Given {
  if (typeof options === "object" && options !== null && !Array.isArray(options)) return options;
  throw new TypeError(`options are an object, not ${shown(options)}`);
}

/** `JSON.stringify` can't write a BigInt. */
function json(options: Record<string, unknown>): string {
  const fields: string[] = [];
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined) continue;
    fields.push(
      `${JSON.stringify(name)}:${typeof value === "bigint" ? value : JSON.stringify(value)}`,
    );
  }
  return `{${fields.join(",")}}`;
}

/** Parses what the module returns, and passes on its warnings. */
export function receive<Result>(json: string, options: ReadOptions = {}): Result {
  const { warnings, ...result } = JSON.parse(json);
  warn(warnings, options);
  return result;
}

export function warn(warnings: string[], { onWarning = console.warn }: ReadOptions): void {
  for (const warning of warnings) onWarning(warning);
}

export function rowsOf<Row extends { status: string }>(table: Table<Row>): Row[] {
  const columns = Object.entries<unknown[]>(table);
  const row = (at: number) => Object.fromEntries(columns.map(([name, all]) => [name, all[at]]));
  return table.status.map((_, at) => row(at) as Row);
}

/** The answers of a listing. One that ran out of time must not pass for whole. */
export function listed<Answer, Found = Answer>(
  { status, answer }: Table<{ status: string; answer: Answer }>,
  convert = (answer: Answer, _at: number) => answer as unknown as Found,
): Found[] {
  const found = answer.filter((_, at) => status[at] === "solved").map(convert);
  if (status.at(-1) === "timeout") throw new TimeoutError(undefined, found);
  return found;
}

export const COUNT = ["count", "exact"] as const;

export function counts({ count, exact }: Table<{ count: string; exact: boolean }>): Count[] {
  return count.map((value, at) => ({ value: BigInt(value), exact: exact[at] === true }));
}

export function seeded<Given extends Seeded>(options: Given): Given {
  const seed = optionsOf(options).seed ?? crypto.getRandomValues(new BigUint64Array(1))[0];
  return { ...options, seed };
}

/** The first of a list that is known to have one. */
export function only<Item>(list: Item[]): Item {
  return list[0] as Item;
}

export function text(name: string, value: unknown): string {
  if (typeof value !== "string")
    throw new TypeError(`${name}: expected a string, found ${shown(value)}`);
  if (value.includes("\0")) throw new Error(`${name}: the text holds a NUL character`);
  return value;
}

export function list<Item>(name: string, value: Iterable<Item>): readonly Item[] {
  if (Array.isArray(value)) return value;
  if (typeof value === "object" && Symbol.iterator in Object(value)) return [...value];
  throw new TypeError(`${name}: expected a list, found ${shown(value)}`);
}

/** A file's contents. */
export type Contents = string | Uint8Array | ArrayBuffer;

export function bytes(contents: Contents): Uint8Array {
  if (typeof contents === "string") return new TextEncoder().encode(contents);
  if (contents instanceof ArrayBuffer) return new Uint8Array(contents);
  if (ArrayBuffer.isView(contents))
    return new Uint8Array(contents.buffer, contents.byteOffset, contents.byteLength);
  throw new TypeError(`expected a file's text or bytes, found ${shown(contents)}`);
}

/** A value of the wrong type, for a message. */
export function shown(value: unknown): string {
  if (typeof value === "string") return "a string";
  return Object(value) === value
    ? `an object of type ${Object(value).constructor?.name}`
    : String(value);
}
