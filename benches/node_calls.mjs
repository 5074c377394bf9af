// Times the npm package, strings in and out, in microseconds a puzzle. Build bindings/js first.
//
//     node benches/node_calls.mjs FILE [PEER...]
//
// A peer is an ES module whose default export takes a line and returns a solution. It gets as many
// puzzles as it can solve in two seconds.
// @ts-check

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import { checkBatch, read, solve, solveBatch } from "../bindings/js/dist/node.js";

const [file = "", ...peers] = process.argv.slice(2);
const puzzles = read(readFileSync(file));

/** @param {string} name @param {() => unknown[]} run */
function time(name, run) {
  let least = Infinity;
  for (
    let [round, end] = [0, performance.now() + 5000];
    round < 9 && performance.now() < end;
    round++
  ) {
    const start = performance.now();
    const done = run().length;
    least = Math.min(least, (performance.now() - start) / done);
  }
  console.log(`| ${name} | ${(1000 * least).toPrecision(3)} |`);
}

/** @param {(puzzle: string) => unknown} solver */
function oneByOne(solver) {
  const solved = [];
  const end = performance.now() + 2000;
  for (const puzzle of puzzles) {
    solved.push(solver(puzzle));
    if (performance.now() > end) break;
  }
  return solved;
}

time("`checkBatch`", () => checkBatch(puzzles));
time("`solveBatch`", () => solveBatch(puzzles).solutions);
time("`solve`", () => oneByOne(solve));
for (const peer of peers) {
  const { default: solver } = await import(pathToFileURL(peer).href);
  if (solver(puzzles[0]) !== solve(puzzles[0] ?? ""))
    throw new Error(`${peer} gives another solution`);
  time(basename(peer), () => oneByOne(solver));
}
