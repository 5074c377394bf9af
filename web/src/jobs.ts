/** What a worker can be asked. Each job tells its results as they come. */

import * as dlxs from "dlxs";
import { type Puzzle, type Source, symbolsOf, textOf } from "./puzzle.ts";

type Tell<News> = (news: News) => void;

/** What is known so far about a puzzle. */
export interface Findings {
  verdict?: dlxs.Verdict;
  solution?: string | null;
  grade?: dlxs.Grade;
  count?: dlxs.Count;
  candidates?: number[][] | null;
  clashes?: dlxs.Cell[];
}

export interface Order {
  kind: string;
  difficulty: dlxs.Grade;
}

export type FileNews =
  | { source: Source }
  | { warning: string }
  | { progress: number; totals: Record<string, number>; bad: string[]; csv: Blob };

/** The seconds for one puzzle of a file, so that it can't hold up the rest. */
const PATIENCE = 10;
/** The reader takes no longer record. */
const RECORD_BYTES = 1 << 20;

const optionsOf = (puzzle: Puzzle): dlxs.Options => ({ symbols: symbolsOf(puzzle) });

function read({ text, warnings: known = [], ...options }: Source): Puzzle {
  const warnings = new Set(known);
  const onWarning = (warning: string) => warnings.add(warning);
  return { ...dlxs.parse(text, { ...options, onWarning }), warnings: [...warnings] };
}

/** The result, or nothing if the package refuses the input. */
function attempt<Result>(call: () => Result): Result | undefined {
  try {
    return call();
  } catch {
    return undefined;
  }
}

export const jobs = {
  read(source: Source, tell: Tell<Puzzle>): void {
    tell(read(source));
  },

  draw(
    [puzzle, filling]: [Puzzle, dlxs.Filling],
    tell: Tell<{ grid: string; sheet: string }>,
  ): void {
    const [text, options] = [textOf(puzzle), optionsOf(puzzle)];
    tell({ grid: dlxs.toSvg(text, filling, options), sheet: dlxs.toSvg([text], null, options) });
  },

  /** The quickest findings come first. */
  survey(puzzle: Puzzle, tell: Tell<Findings>): void {
    const [text, options] = [textOf(puzzle), optionsOf(puzzle)];
    const verdict = dlxs.check(text, options);
    tell({ verdict });
    if (verdict === "none") {
      tell({ clashes: dlxs.clashes(text, options) });
    } else if (verdict === "unique") {
      // Most variants have no grades.
      tell({ solution: dlxs.solve(text, options), grade: attempt(() => dlxs.rate(text, options)) });
    } else {
      const count = dlxs.count(text, { ...options, timeout: 0.05 });
      tell({ count });
      tell({ candidates: dlxs.candidates(text, options) });
      if (!count.exact) tell({ count: dlxs.count(text, { ...options, timeout: 1 }) });
    }
  },

  /** A count can't be resumed, so each round starts afresh with more time. */
  count(puzzle: Puzzle, tell: Tell<Findings>): void {
    for (let timeout = 3, exact = false; !exact; timeout *= 3) {
      const count = dlxs.count(textOf(puzzle), { ...optionsOf(puzzle), timeout });
      tell({ count });
      exact = count.exact;
    }
  },

  hint(puzzle: Puzzle, tell: Tell<dlxs.Step[]>): void {
    const step = dlxs.hint(textOf(puzzle), undefined, optionsOf(puzzle));
    tell(step ? [step] : []);
  },

  explain(puzzle: Puzzle, tell: Tell<dlxs.ExplainedStep[]>): void {
    // Sudoku Explainer's steps never guess, but are for the classic grid alone.
    const scale = puzzle.size === 9 && !puzzle.rules ? "se" : "grades";
    tell(dlxs.explain(textOf(puzzle), { ...optionsOf(puzzle), scale }));
  },

  make({ kind, difficulty }: Order, tell: Tell<Puzzle>): void {
    // Hardly any minimal puzzle is simple, so those get clues to spare.
    const clues = difficulty === "simple" ? ([32, 38] as const) : undefined;
    const graded = { difficulty, clues, symmetry: "rotate180" } as const;
    const rules = kind === "jigsaw" ? { jigsaw: true } : { variant: kind };
    const made = dlxs.generate(1, kind === "killer" ? { killer: true } : { ...graded, ...rules });
    for (const { puzzle } of made) tell(read({ text: puzzle }));
  },

  /** A file of one puzzle is for the board. Any other is solved, which also names its bad lines. */
  async file(file: File, tell: Tell<FileNews>): Promise<void> {
    const [bytes, warnings] = [await file.arrayBuffer(), [] as string[]];
    if (file.size <= RECORD_BYTES) {
      const [text, second] =
        attempt(() => dlxs.read(bytes, { onWarning: (it) => warnings.push(it) })) ?? [];
      if (text && !second) return tell({ source: { text, warnings } });
      // The board offers to go on without the rules that can't be applied.
      const source = { text: await file.text() };
      if (!text && attempt(() => read({ ...source, ignore: ["all"] }))) return tell({ source });
    }

    const totals: Record<string, number> = {};
    const onPart = ({ line, status, reason, csv, progress }: dlxs.Part) => {
      for (const word of status) totals[word] = (totals[word] ?? 0) + 1;
      const bad = status.flatMap((word, at) =>
        word === "invalid" ? `Line ${line[at]}: ${reason[at]}` : [],
      );
      tell({ progress, totals, bad, csv: new Blob([csv]) });
    };
    const onWarning = (warning: string) => tell({ warning });
    dlxs.runFile("solve", bytes, onPart, { timeout: PATIENCE, onWarning });
  },
};
