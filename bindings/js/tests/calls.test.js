// What only the package decides: types, errors and timeouts.

import { deepEqual, equal, match, ok, throws } from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import * as dlxs from "dlxs";
import { path } from "./command.js";

const { cover, tile, TimeoutError } = dlxs;
const PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const EMPTY_16 = ".".repeat(256);
const CLASH = `11${".".repeat(79)}`;

test("the manual's examples give what it shows", async () => {
  const blocks = readFileSync(path("docs/javascript.md"), "utf8").matchAll(/```js\n(.*?)```/gs);
  const code = [...blocks].map(([, block]) => block).join("");
  const checked = code.replace(/^(.*); +\/\/ → (.*)$/gm, "deepEqual($1, $2);");
  ok(checked !== code);
  writeFileSync("manual.mjs", `import { deepEqual } from "node:assert/strict";\n${checked}`);
  await import(pathToFileURL("manual.mjs"));
});

test("bad input throws an error that names the cause", () => {
  for (const [call, message] of [
    [() => dlxs.solve(PUZZLE.slice(1)), /81 cells, found 80/],
    [() => dlxs.solve(""), /./],
    [() => dlxs.solve(53), /expected a string, found 53/],
    [() => dlxs.solve(`${PUZZLE}; thermo A1 A2`), /thermometer/],
    [() => dlxs.solve(PUZZLE, { timeuot: 1 }), /timeuot/],
    [() => dlxs.parse(PUZZLE, { varient: "x" }), /varient/],
    [() => dlxs.solve(PUZZLE, { timeout: -1 }), /timeout/],
    [() => dlxs.solve(PUZZLE, { engine: "steam" }), /steam/],
    [() => dlxs.count(PUZZLE, 2), /options are an object/],
    [() => dlxs.count(PUZZLE, { limit: Number.NaN }), /limit/],
    [() => dlxs.checkBatch(PUZZLE), /expected a list/],
    [() => dlxs.checkBatch([PUZZLE, null]), /^row 1: expected a string/],
    [() => dlxs.checkBatch([PUZZLE, `${PUZZLE}\0${PUZZLE}`]), /^row 1: .*NUL/],
    [
      () => dlxs.checkBatch([...Array(5000).fill(PUZZLE), PUZZLE.slice(17)]),
      /^row 5000: expected 81 cells/,
    ],
    [() => dlxs.read(`${PUZZLE}\n${PUZZLE.slice(1)}\n`), /^line 2: /],
    [() => dlxs.read(new Uint8Array([80, 75, 3, 4, 0])), /zip archive/],
    [() => dlxs.rate(CLASH), /no solution/],
    [() => dlxs.hint(".".repeat(81)), /more than one/],
    [() => dlxs.canonical(EMPTY_16), /16x16/],
    [() => dlxs.explain(CLASH, { scale: "se" }), /no solution/],
    [() => dlxs.explain(".".repeat(81), { scale: "se" }), /more than one/],
    [() => dlxs.generate(), /^the number wanted/],
    [() => dlxs.generate({ seed: 1 }), /^the number wanted/],
    [() => dlxs.sample(PUZZLE, { seed: 1 }), /^the number wanted/],
    [() => new cover.Problem([["a"]]).sample(), /^the number wanted/],
    [() => new tile.Puzzle("3x3x3", "soma").sample(0), /^the number wanted/],
    [() => dlxs.generate(1, { seed: "today" }), /^seed: /],
    [() => dlxs.generate(1, { seed: 2n ** 64n }), /^seed: /],
    [() => dlxs.generate(1, { rating: Number.NaN }), /^rating: /],
    [() => dlxs.count(PUZZLE, { limit: 0 }), /^limit: /],
    [() => dlxs.solve(PUZZLE, { box: "3x3" }), /^box: /],
    [() => dlxs.solve(PUZZLE, { rules: ["x"] }), /^rules: /],
    [() => dlxs.solve(PUZZLE, { variant: [3] }), /^variant: /],
    [() => cover.Problem.read("a\na", { fromat: "matrix" }), /fromat/],
    [() => dlxs.generate(1, { clues: [5, 5] }), /no such puzzle/],
    [() => dlxs.toSvg(PUZZLE, [[0]]), /the answer/],
    [() => new cover.Problem([["a", "a"]]), /^option 0: .*twice/],
    [() => new cover.Problem(["ab"]), /option 0: expected a list/],
    [() => new cover.Problem([[{}]]), /string or a number/],
    [() => new cover.Problem([["a"]], { secondary: "day" }), /expected a list/],
    [() => new cover.Problem([["a", "y:A"]], { secondary: ["y"] }), /looks like a colour/],
    [() => new cover.Problem([["a"]], { costs: { 0: 5 } }), /expected a list/],
    [() => new cover.Problem([["a"]], { costs: [1.5] }), /whole number/],
    [() => new cover.Problem([["a"]], { primary: ["b"] }), /not been declared/],
    [() => new tile.Puzzle("6x", "pentominoes"), /./],
  ]) {
    throws(
      call,
      (error) => !(error instanceof WebAssembly.RuntimeError) && message.test(error.message),
      String(call),
    );
  }
  equal(dlxs.check(PUZZLE), "unique");
});

test("an option may be one value, as in the command", () => {
  const made = (options) => dlxs.generate(1, { seed: 2n ** 64n - 1n, ...options })[0].puzzle;
  equal(made({ clues: 30 }).replaceAll(".", "").length, 30);
  equal(dlxs.rate(made({ rating: 1.5 }), { scale: "se" }), 1.5);
  deepEqual(dlxs.read(`a,b\n${PUZZLE},${CLASH}\n`, { column: 2 }), [CLASH]);
  const drawn = readFileSync(path("tests/fixtures/records/drawn-line.json"), "utf8");
  equal(dlxs.check(drawn, { ignore: "all", onWarning() {} }), "multiple");
});

test("the types compile in a project that has no DOM", () => {
  writeFileSync("bare.ts", 'export * from "dlxs";');
  const flags = "--noEmit --strict --module nodenext --lib es2022 --ignoreConfig bare.ts".split(
    " ",
  );
  const run = spawnSync(path("bindings/js/node_modules/.bin/tsc"), flags, { encoding: "utf8" });
  deepEqual([run.stdout, run.status], ["", 0]);
});

test("a search that is cut short never looks finished", () => {
  const timeout = 0.02;
  equal(dlxs.count(EMPTY_16, { timeout }).exact, false);
  deepEqual(dlxs.count(EMPTY_16, { limit: 3n }), { value: 3n, exact: false });
  throws(
    () => dlxs.solutions(EMPTY_16, { timeout }),
    (error) => error instanceof TimeoutError && Array.isArray(error.found),
  );
  throws(() => dlxs.generate(1, { clues: [17, 17], timeout }), TimeoutError);
  const hard = "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";
  const slow = [hard, { engine: "backtrack", timeout }];
  equal(dlxs.check(...slow), "timeout");
  throws(() => dlxs.solve(...slow), TimeoutError);
  equal(new tile.Puzzle("20x20", "pentominoes", { reuse: true }).count({ timeout }).exact, false);
});

test("tells of clashes, mistakes, duplicates and dropped drawings", () => {
  equal(dlxs.solve(CLASH), null);
  equal(dlxs.candidates(CLASH), null);
  deepEqual(dlxs.clashes(CLASH), [
    { row: 0, column: 0 },
    { row: 0, column: 1 },
  ]);
  deepEqual(dlxs.clashes(PUZZLE), []);
  deepEqual(dlxs.hint(PUZZLE, `531${PUZZLE.slice(3)}`).cells, [{ row: 0, column: 2 }]);
  equal(dlxs.hint(PUZZLE, dlxs.solve(PUZZLE)), null);
  const [{ puzzle, solution }] = dlxs.generate(1, { seed: 1, box: [2, 3], killer: true });
  equal(dlxs.hint(puzzle, solution), null);
  equal(dlxs.check(`${".".repeat(25)}; latin`, { symbols: "12345" }), "multiple");
  equal(dlxs.findFault(PUZZLE, dlxs.solve(PUZZLE)), null);
  match(dlxs.findFault(PUZZLE, `6${dlxs.solve(PUZZLE).slice(1)}`), /A1/);
  deepEqual(dlxs.fixes("12343412........").length, 0);
  deepEqual(dlxs.dedupe([PUZZLE, CLASH, dlxs.shuffle(PUZZLE)]), [true, true, false]);
  deepEqual(dlxs.checkBatch([]), []);
  const [prose, heard] = [
    readFileSync(path("tests/fixtures/records/f-puzzles-prose-rule.json"), "utf8"),
    [],
  ];
  equal(dlxs.check(prose, { onWarning: (it) => heard.push(it) }), "multiple");
  match(heard.join(), /not read/);
});

test("a file's results are CSV that reads back, and keeps text as text", () => {
  const parts = [];
  dlxs.runFile("solve", `${PUZZLE}; cage 12 A1 A2 A3\n=${PUZZLE.slice(2)}\n${CLASH}\n`, (part) =>
    parts.push(part),
  );
  deepEqual(
    parts.flatMap((it) => it.status),
    ["unique", "invalid", "none"],
  );
  equal(parts.at(-1).progress, 1);
  const rows = Buffer.concat(parts.map((it) => it.csv))
    .toString()
    .split("\n");
  equal(rows[0], "line,puzzle,status,solution,reason");
  deepEqual(dlxs.read(`${rows[0]}\n${rows[1]}`), [`${PUZZLE}; cage 12 A1 A2 A3`]);
  throws(
    () =>
      dlxs.runFile("check", PUZZLE, () => {
        throw new RangeError("enough");
      }),
    /enough/,
  );
});

test("covers have multiplicities, colours and costs", () => {
  const shifts = ["mon", "mon", "tue", "tue"].map((day) => ({ staff: null, day }));
  deepEqual(new cover.Problem(shifts, { primary: { staff: 2 }, secondary: ["day"] }).solutions(), [
    [0, 1],
    [2, 3],
  ]);
  const dear = new cover.Problem([[1], [2], new Set([1, 2])], {
    costs: [2n ** 63n, 2n ** 63n + 1n, -5],
  });
  deepEqual(dear.cheapest(2), [
    { cost: -5n, options: [2] },
    { cost: 2n ** 64n + 1n, options: [0, 1] },
  ]);
  equal(new cover.Problem([["a"]], { primary: ["a", "b"] }).solve(), null);
  const chain = Array.from({ length: 100_000 }, (_, at) => [at, at + 1]).slice(0, -1);
  deepEqual(new cover.Problem(chain).count(), { value: 1n, exact: true });
});

test("damaged text never traps", () => {
  let state = 1;
  const random = (below) => {
    state = (state * 48271) % 2147483647;
    return state % below;
  };
  const samples = [
    PUZZLE,
    `${".".repeat(16)}; cage 3 A1 A2; regex 1.*2 B1 B2 B3; xsum 5 A1`,
    readFileSync(path("tests/fixtures/records/bare-fpuz.txt"), "utf8"),
  ];
  for (let round = 0; round < 3000; round++) {
    const text = [...samples[round % samples.length]];
    text.splice(
      random(text.length),
      random(4),
      ["4294967297", ";", "\ud800", "é", "-1", "\n", "Z9", ""][random(8)],
    );
    try {
      ok(
        ["unique", "multiple", "none", "timeout"].includes(
          dlxs.check(text.join(""), { timeout: 0.05, onWarning() {} }),
        ),
      );
    } catch (error) {
      equal(error.constructor, Error, text.join(""));
    }
  }
});
