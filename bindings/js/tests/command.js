import { spawnSync } from "node:child_process";
import { join } from "node:path";

/** The checkout. The tests themselves may run in a folder where the package is installed. */
export const path = (...names) => join(process.env.DLXS_ROOT ?? "../..", ...names);

export function command(words, input) {
  const binary = process.env.DLXS ?? path("target/release/dlxs");
  const run = spawnSync(binary, words, { input, encoding: "utf8", maxBuffer: 1 << 28 });
  if (run.error) throw run.error;
  return run.stdout;
}

export const lines = (...run) =>
  command(...run)
    .split("\n")
    .slice(0, -1);
export const records = (words, input) =>
  lines([...words, "--format", "jsonl"], input).map((line) => JSON.parse(line));
