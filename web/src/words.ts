/** Findings and rules in words. */

import { capital, plural } from "./dom.ts";
import type { Findings } from "./jobs.ts";
import { nameOf, type Puzzle } from "./puzzle.ts";

const MOST_NAMES = 8;

/** A headline, and a line below it. */
export function describe(puzzle: Puzzle, findings: Findings, isBusy: boolean): [string, string] {
  const { verdict, grade, count, candidates, clashes } = findings;
  const given = puzzle.cells.filter(({ digit }) => digit).length;
  const clues = plural(given, "clue");
  const basis = given ? `the rules and ${clues}` : "the rules alone";
  const unfinished = (what: string) =>
    isBusy ? `Looking for ${what}…` : `Stopped before finding ${what}.`;
  switch (verdict) {
    case "unique":
      return [
        "One solution",
        grade ? `${capital(grade)}, with ${clues}.` : `It follows from ${basis}.`,
      ];
    case "multiple": {
      // The verdict has proved two, even if the count has not got that far.
      const solutions = plural(count && count.value > 2 ? count.value : 2, "solution");
      return [
        count?.exact ? solutions : `At least ${solutions}`,
        candidates
          ? "A true candidate is a digit that some solution has there."
          : unfinished("the true candidates"),
      ];
    }
    case "none": {
      if (!clashes) return ["No solution", unfinished("the clues to blame")];
      if (clashes.length > MOST_NAMES)
        return ["No solution", `The ${clashes.length} marked clues clash.`];
      const names = new Intl.ListFormat("en-GB").format(clashes.map(nameOf));
      const blame = [
        "The rules allow none, whatever the clues.",
        `The clue at ${names} can’t be right.`,
      ];
      return ["No solution", blame[clashes.length] ?? `The clues at ${names} clash.`];
    }
    default:
      return isBusy
        ? ["Searching…", ""]
        : ["Stopped", "It is not known whether there is a solution."];
  }
}

/** Such as "x, cage × 30". */
export function kindsOf(rules: string[]): string {
  const counts = new Map<string, number>();
  for (const [kind = ""] of rules.map((rule) => rule.split(" "))) {
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
  }
  return Array.from(counts, ([kind, n]) => (n > 1 ? `${kind}\u00a0×\u00a0${n}` : kind)).join(", ");
}
