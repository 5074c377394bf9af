/** The panel that shows a hint, or a solution step by step. */

import type { ExplainedStep, Placement, Step } from "dlxs";
import type { View } from "./board.ts";
import { byId, capital, say } from "./dom.ts";
import { type Puzzle, withClue } from "./puzzle.ts";

/** Up to this rating, a step that fills a cell is plain without pencilmarks. */
const DIRECT = 2.5;

export class Walk {
  readonly #position = byId<HTMLInputElement>("position");
  readonly #onChange: () => void;
  #steps: (Step | ExplainedStep)[] = [];
  #opener = "";

  constructor(onChange: () => void, onClue: (clue: Placement) => void) {
    this.#onChange = onChange;
    this.#position.oninput = () => this.#goBy(0);
    byId("back").onclick = () => this.#goBy(-1);
    byId("next").onclick = () => this.#goBy(1);
    byId("fill").onclick = () => this.#step?.placed && onClue(this.#step.placed);
    byId("close").onclick = () => {
      this.close();
      onChange();
    };
  }

  get #step(): Step | ExplainedStep | undefined {
    return this.#steps[this.#position.valueAsNumber];
  }

  /** The board for the current step, if it is open. */
  viewOf(puzzle: Puzzle): View | undefined {
    const step = this.#step;
    if (!step) return undefined;
    const { cells, eliminated, placed, rating } = step;
    const lit = { reason: cells, loses: eliminated, gets: placed ? [placed] : [] };
    if (!("grid" in step)) return { lit };
    if (!placed || (rating ?? 0) > DIRECT) return { lit, filling: step.candidates };
    return { lit, filling: withClue({ ...puzzle, grid: step.grid }, placed).grid };
  }

  open(opener: "hint" | "explain", steps: Step[]): void {
    [this.#opener, this.#steps] = [opener, steps];
    Object.assign(this.#position, { max: steps.length - 1, value: 0 });
    for (const id of ["back", "next", "position"]) byId(id).hidden = opener === "hint";
    byId("fill").hidden = opener !== "hint" || !steps[0]?.placed;
    // A hint that only rules out candidates leaves the clues, and so the next hint, as they are.
    byId("onward").hidden = opener !== "hint" || !!steps[0]?.placed;
    byId("walk").hidden = false;
    this.#goBy(0);
    byId("walk").querySelector<HTMLElement>(".primary:not([hidden]), #close")?.focus();
  }

  close(): void {
    const hadFocus = byId("walk").contains(document.activeElement);
    this.#steps = [];
    byId("walk").hidden = true;
    if (hadFocus) byId(this.#opener).focus();
  }

  #goBy(steps: number): void {
    this.#position.valueAsNumber += steps;
    const number = this.#position.valueAsNumber + 1;
    const { technique, text = "" } = this.#step ?? {};
    const title = this.#opener === "hint" ? "Hint" : `Step ${number} of ${this.#steps.length}`;
    say("step", `${title}: ${technique}`);
    say("reason", `${capital(text.slice(text.indexOf(":") + 1).trim())}.`);
    // A disabled button would drop the keyboard's focus.
    byId("back").ariaDisabled = String(number === 1);
    byId("next").ariaDisabled = String(number === this.#steps.length);
    this.#onChange();
  }
}
