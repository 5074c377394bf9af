// The package gives the command's answers.

import { deepEqual, equal, ok } from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import * as dlxs from "dlxs";
import { command, lines, path, records } from "./command.js";

const SETS = {
  "easy.txt": [],
  "minimal.txt": [],
  "hard.txt": [],
  "multiple.txt": [],
  "cases.tsv": [],
  "6x6.txt": [],
  "16x16.txt": [],
  "diagonal.txt": ["x"],
  "windoku.txt": ["windoku"],
  "jigsaw.csv": ["jigsaw"],
};
const set = (name) => dlxs.read(readFileSync(path("puzzles", name)));
const name = ({ row, column }) => `${String.fromCharCode(65 + row)}${column + 1}`;
const [hard, multiple, small] = ["hard.txt", "multiple.txt", "6x6.txt"].map((it) =>
  set(it).slice(0, 12),
);

for (const [file, variant] of Object.entries(SETS)) {
  test(`solves, checks and counts ${file}`, () => {
    const words = [path("puzzles", file), ...variant.flatMap((it) => ["--variant", it])];
    const puzzles = dlxs.read(readFileSync(words[0]), { variant });
    const solved = records(["solve", ...words]);
    const solutions = solved.map((it) => it.solution ?? null);
    const status = solved.map((it) => it.status);
    const counts = records(["count", ...words]).map((it) => ({
      value: BigInt(it.count),
      exact: it.exact,
    }));
    ok(puzzles.length >= 10);
    deepEqual(dlxs.solveBatch(puzzles), { solutions, status });
    deepEqual(dlxs.checkBatch(puzzles), status);
    deepEqual(dlxs.countBatch(puzzles), counts);
    deepEqual(
      puzzles.map((it) => dlxs.solve(it)),
      solutions,
    );
    deepEqual(
      puzzles.map((it) => dlxs.check(it)),
      status,
    );
    deepEqual(dlxs.count(puzzles[1]), counts[1]);
  });
}

test("keeps the order of a batch of many chunks, plain or not", () => {
  const puzzles = Array(8)
    .fill([...set("minimal.txt"), ...set("multiple.txt")])
    .flat();
  puzzles[5000] += "; antiknight";
  deepEqual(dlxs.checkBatch(puzzles), lines(["check"], puzzles.join("\n")));
});

test("reads every sample file as the command does", () => {
  for (const folder of ["formats", "faults", "records"]) {
    for (const file of readdirSync(path("tests/fixtures", folder)).map((it) =>
      path("tests/fixtures", folder, it),
    )) {
      const found = [];
      const onPart = ({ line, status }) => found.push(...line.map((it, at) => [it, status[at]]));
      try {
        dlxs.runFile("check", readFileSync(file), onPart, { onWarning() {} });
      } catch (error) {
        equal(error.constructor, Error, file);
      }
      deepEqual(
        found,
        records(["check", file]).map((it) => [it.line, it.status]),
        file,
      );
    }
  }
});

test("rates, explains and hints", () => {
  const input = hard.join("\n");
  deepEqual(
    hard.map((it) => dlxs.rate(it)),
    lines(["rate"], input),
  );
  deepEqual(
    hard.map((it) => dlxs.rate(it, { scale: "se" })),
    lines(["rate", "--scale", "se"], input).map(Number),
  );
  deepEqual(
    hard.map((it) => dlxs.hint(it).text),
    lines(["hint"], input),
  );
  for (const scale of ["grades", "se"]) {
    const steps = dlxs.explain(hard[0], { scale });
    const placed = (it) => it && { cell: name(it), digit: it.digit };
    deepEqual(
      steps.map((it) => [
        it.technique,
        placed(it.placed),
        it.eliminated.map(placed),
        it.cells.map(name),
      ]),
      records(["explain", "--scale", scale], hard[0]).map((it) => [
        it.technique,
        it.placed,
        it.eliminated,
        it.cells,
      ]),
    );
    equal(steps[0].grid, hard[0]);
    for (const { placed, candidates } of steps.filter((it) => it.placed && scale === "se")) {
      ok(candidates[9 * placed.row + placed.column].includes(placed.digit));
    }
  }
});

test("gives candidates, listings, samples and canonical forms", () => {
  const marks = (all) =>
    all
      .map((digits) =>
        [1, 2, 3, 4, 5, 6, 7, 8, 9].map((it) => (digits.includes(it) ? it : ".")).join(""),
      )
      .join("");
  deepEqual(
    multiple.map((it) => marks(dlxs.candidates(it))),
    lines(["candidates"], multiple.join("\n")),
  );
  deepEqual(dlxs.solutions(multiple[0]), lines(["solve", "--all"], multiple[0]));
  for (const puzzle of [multiple[0], ".".repeat(81)]) {
    deepEqual(
      dlxs.sample(puzzle, 5, { seed: 3 }),
      lines(["solve", "--sample", "5", "--seed", "3"], puzzle),
    );
  }
  for (const all of [hard, small]) {
    deepEqual(
      all.map((it) => dlxs.canonical(it)),
      lines(["canonical"], all.join("\n")),
    );
  }
  deepEqual([dlxs.shuffle(hard[0], { seed: 4 })], lines(["shuffle", "--seed", "4"], hard[0]));
  const full = dlxs.solve(hard[0]);
  deepEqual([dlxs.minimize(full, { seed: 5 })], lines(["minimize", "--seed", "5"], full));
  equal(
    dlxs.toSvg(
      hard,
      hard.map((it) => dlxs.solve(it)),
    ),
    command(["solve", "--format", "svg"], hard.join("\n")),
  );
});

test("makes the command's puzzles from a seed", () => {
  for (const [words, options] of [
    ["", {}],
    ["--difficulty expert --symmetry rotate180", { difficulty: "expert", symmetry: "rotate180" }],
    ["--rating 3.0-3.8", { rating: [3, 3.8] }],
    ["--clues 22", { clues: [22, 22] }],
    ["--box 3x4", { box: [3, 4] }],
    ["--variant x", { variant: "x" }],
    ["--variant killer", { killer: true }],
    ["--variant jigsaw", { jigsaw: true }],
  ]) {
    const seed = 2n ** 64n - 5n;
    const theirs = records(`generate 3 --seed ${seed} ${words}`.trim().split(" "));
    const ours = dlxs.generate(3, { seed, ...options });
    deepEqual(
      ours.map((it) => [dlxs.parse(it.puzzle).grid, it.solution]),
      theirs.map((it) => [it.puzzle, it.solution]),
      words,
    );
    deepEqual(
      ours.map((it) => dlxs.check(it.puzzle)),
      ["unique", "unique", "unique"],
    );
  }
});

test("lists and samples exact covers and tilings", () => {
  const file = path("examples/queens-8.dlx");
  const queens = dlxs.cover.Problem.read(readFileSync(file));
  const numbers = (all) => all.map((it) => it.map((option) => option + 1).join(" "));
  deepEqual(numbers(queens.solutions()), lines(["cover", "solve", "--all", file]));
  deepEqual(
    numbers(queens.sample(4, { seed: 2 })),
    lines(["cover", "solve", "--sample", "4", "--seed", "2", file]),
  );
  const tiling = new dlxs.tile.Puzzle("3x20", "pentominoes").solutions({ limit: 1 })[0];
  equal(
    tiling.picture.trim(),
    command(["tile", "solve", "--all", "3x20", "pentominoes"]).split("\n\n")[0],
  );
  equal(tiling.pieces.length, 12);
  ok(tiling.toSvg().startsWith("<svg"));
});
