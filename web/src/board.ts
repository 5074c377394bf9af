/** The grid: the package's drawing, over a table of cells that take the keys and the highlights. */

import type { Cell, Filling, Placement } from "dlxs";
import { byId, create, showSvg } from "./dom.ts";
import { nameOf, type Puzzle, symbolsOf } from "./puzzle.ts";

/** What to show besides the clues. */
export interface View {
  filling?: Filling;
  /** The cells to light up, by their role. A later role wins. */
  lit?: Partial<Record<keyof typeof ROLES, Cell[]>>;
}

const ROLES = {
  clash: "clashes",
  reason: "the reason",
  loses: "loses candidates",
  gets: "gets a digit",
};
const MOVES: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export class Board {
  readonly #table = byId<HTMLTableElement>("cells");
  readonly #onClue: (clue: Placement) => void;
  #cells = new Map<string, HTMLElement>();
  #cursor: Cell = { row: 0, column: 0 };
  #symbols = "";
  #side = 0;

  constructor(onClue: (clue: Placement) => void) {
    this.#onClue = onClue;
    addEventListener("keydown", (event) => {
      const { target, key, ctrlKey, metaKey, altKey } = event;
      // With nothing in focus that takes them, digits go to the grid, and arrows scroll as usual.
      const isIdle = target === document.body || target instanceof HTMLButtonElement;
      const isOurs = byId("table").contains(target as Node) || (isIdle && !MOVES[key]);
      if (isOurs && !ctrlKey && !metaKey && !altKey && this.#press(key)) event.preventDefault();
    });
    byId("erase").onclick = () => this.#write(0);
  }

  show(puzzle: Puzzle, { filling, lit = {} }: View, svg: string): void {
    const symbols = symbolsOf(puzzle);
    if (symbols !== this.#symbols || puzzle.cells.length !== this.#cells.size) this.#build(puzzle);
    const { x, y, width, height } = showSvg("picture", svg).viewBox.baseVal;
    for (const [name, value] of Object.entries({ x, y, width, height, side: this.#side })) {
      byId("board").style.setProperty(`--${name}`, String(value));
    }
    const roles = new Map<string, keyof typeof ROLES>();
    for (const role of Object.keys(lit) as (keyof typeof ROLES)[]) {
      for (const cell of lit[role] ?? []) roles.set(nameOf(cell), role);
    }
    const spelled = (digits: readonly number[]) => digits.map((it) => symbols[it - 1]).join(" ");
    puzzle.cells.forEach((cell, at) => {
      const [name, drawn] = [nameOf(cell), filling?.[at] ?? "."];
      const [element, role] = [this.#cells.get(name) as HTMLElement, roles.get(name)];
      const open = typeof drawn === "string" ? drawn.replace(".", "empty") : spelled(drawn);
      const content = cell.digit ? `clue ${symbols[cell.digit - 1]}` : open;
      element.className = role ?? "";
      element.ariaLabel = [name, content, ...(role ? [ROLES[role]] : [])].join(", ");
    });
  }

  #build(puzzle: Puzzle): void {
    const hadFocus = this.#table.contains(document.activeElement);
    this.#symbols = symbolsOf(puzzle);
    this.#side = (puzzle.cells.at(-1)?.row ?? 0) + 1;
    this.#cells.clear();
    this.#table.replaceChildren();
    for (const { row, column } of puzzle.cells) {
      const cell = (this.#table.rows[row] ?? this.#table.insertRow()).insertCell();
      const name = nameOf({ row, column });
      Object.assign(cell, { tabIndex: -1, onfocus: () => this.#select({ row, column }) });
      cell.style.gridArea = `${row + 1} / ${column + 1}`;
      // The margins label the rows and columns, by which the steps name a cell.
      if (!cell.previousSibling) cell.dataset.row = name.charAt(0);
      if (!this.#cells.has(nameOf({ row: row - 1, column })) && row < puzzle.size) {
        cell.dataset.column = name.slice(1);
      }
      this.#cells.set(name, cell);
    }
    const key = (symbol: string, at: number) =>
      create("button", symbol, { type: "button", onclick: () => this.#write(at + 1) });
    byId("pad").replaceChildren(...Array.from(this.#symbols, key));
    this.#select(puzzle.cells.find(({ digit }) => !digit) ?? { row: 0, column: 0 });
    if (hadFocus) this.#cells.get(nameOf(this.#cursor))?.focus();
  }

  #select(cell: Cell): void {
    const [before, after] = [this.#cursor, cell].map((it) => this.#cells.get(nameOf(it)));
    if (before) Object.assign(before, { tabIndex: -1, ariaSelected: "false" });
    if (after) Object.assign(after, { tabIndex: 0, ariaSelected: "true" });
    this.#cursor = cell;
  }

  /** Whether the key is one of the grid's. */
  #press(key: string): boolean {
    const [move, digit] = [MOVES[key], [...this.#symbols].indexOf(key.toUpperCase()) + 1];
    if (move) this.#move(...move);
    else if (digit || ["Delete", "Backspace", "0", "."].includes(key)) this.#write(digit);
    else return false;
    return true;
  }

  /** It jumps a samurai's gaps. */
  #move(down: number, right: number): void {
    const { row, column } = this.#cursor;
    for (let by = 1; by < this.#side; by++) {
      const cell = this.#cells.get(nameOf({ row: row + by * down, column: column + by * right }));
      if (cell) return void cell.focus();
    }
  }

  #write(digit: number): void {
    this.#onClue({ ...this.#cursor, digit });
  }
}
