/** The puzzle on the board, its edits, and its address. */

import type { Cell, Parsed, Placement } from "dlxs";

export interface Puzzle extends Omit<Parsed, "text"> {
  /** What the reader left out or assumed. The puzzle's own text no longer shows it. */
  warnings: string[];
}

/** A puzzle's text, with what is known beside it. */
export interface Source {
  text: string;
  /** It settles any doubt about the text's alphabet and size. */
  symbols?: string;
  warnings?: string[];
  ignore?: string[];
}

export function symbolsOf({ size }: Puzzle): string {
  return "123456789ABCDEFGHIJKLMNOP".slice(0, size);
}

export function textOf({ grid, rules }: Puzzle): string {
  return rules ? `${grid}; ${rules}` : grid;
}

export function nameOf({ row, column }: Cell): string {
  return String.fromCharCode("A".charCodeAt(0) + row) + (column + 1);
}

/** The puzzle with a clue written in a cell, or erased if the digit is 0. */
export function withClue(puzzle: Puzzle, { row, column, digit }: Placement): Puzzle {
  const at = puzzle.cells.findIndex((cell) => cell.row === row && cell.column === column);
  const [symbols, width] = [symbolsOf(puzzle), puzzle.grid.length / puzzle.cells.length];
  const marks = symbols.replace(/./g, (mark, place) =>
    !digit || place === digit - 1 ? mark : ".",
  );
  const cell = width > 1 ? marks : (symbols[digit - 1] ?? ".");
  const grid = puzzle.grid.slice(0, at * width) + cell + puzzle.grid.slice((at + 1) * width);
  return { ...puzzle, grid, cells: puzzle.cells.with(at, { row, column, digit }) };
}

/** The fragment of an address. Unlike a query, it is never sent to a server. */
export function addressOf(puzzle: Puzzle): string {
  const fields = new URLSearchParams({ puzzle: textOf(puzzle) });
  if (puzzle.size !== 9) fields.set("symbols", symbolsOf(puzzle));
  for (const warning of puzzle.warnings) fields.append("warning", warning);
  // Mail and chat programs take the dots at the end of a link for punctuation.
  return `#${fields}`.replace(/\.$/, "%2E");
}

/** What someone typed or pasted, which may be an address of this page. */
export function sourceIn(text: string): Source {
  const [, fragment = ""] = /^https?:[^\s#]*(#puzzle=[.1-9A-P]{16}\S*)$/.exec(text.trim()) ?? [];
  return sourceAt(fragment) ?? { text };
}

export function sourceAt(fragment: string): Source | undefined {
  const fields = new URLSearchParams(fragment.slice(1));
  const [text, symbols] = [fields.get("puzzle"), fields.get("symbols") ?? undefined];
  return text === null ? undefined : { text, symbols, warnings: fields.getAll("warning") };
}
