/** The current puzzle, its history, and the searches on it. */

import type { Placement } from "dlxs";
import { Board } from "./board.ts";
import { byId, capital, list, say, showSvg } from "./dom.ts";
import type { Findings, Order } from "./jobs.ts";
import { addressOf, type Puzzle, type Source, textOf, withClue } from "./puzzle.ts";
import { Runner } from "./runner.ts";
import { Walk } from "./walk.ts";
import { describe, kindsOf } from "./words.ts";

const [drawer, surveyor, asked] = [new Runner(), new Runner(), new Runner()];
const board = new Board(write);
const walk = new Walk(render, write);
const text = byId<HTMLTextAreaElement>("text");

export const past: Puzzle[] = [];
export const future: Puzzle[] = [];
let puzzle: Puzzle | undefined;
let findings: Findings = {};
/** Why the text in the box is not the puzzle on the board. */
let unread: string | undefined;
/** What `asked` is busy with, if it will replace the puzzle. */
let coming: string | undefined;
/** The latest request to the drawer, which most findings leave as it is. */
let drawn = "";

/** What someone has typed is left in the box as they have it. */
export function open(source: Source, isTyped = false): void {
  const onEnd = (error?: string) => {
    // The reader names the command's option if it would help. Here that is a button.
    const [cause, advice] = error?.split(/; (?=--.*ignore)/) ?? [];
    unread = cause;
    if (error) surveyor.stop();
    byId("ignore").hidden = !advice;
    byId("ignore").onclick = () =>
      open({ ...source, ignore: ["all"], warnings: [`Some rules were left out: ${cause}`] });
    render();
  };
  if (!isTyped) text.value = source.text;
  coming = "Reading…";
  asked.stop().run("read", source, (next) => replace(next, !isTyped), onEnd);
  render();
}

export function make(order: Order): void {
  coming = "Making a puzzle…";
  asked.stop().run("make", order, replace, ended);
  render();
}

export function showSteps(job: "hint" | "explain"): void {
  if (!puzzle) return;
  coming = undefined;
  byId<HTMLInputElement>("solution").checked = false;
  asked
    .stop()
    .run(
      job,
      puzzle,
      (steps) => (steps.length ? walk.open(job, steps) : say("trouble", "The grid is full.")),
      ended,
    );
  render();
}

export function search(job: "survey" | "count"): void {
  const hear = (news: Findings) => {
    Object.assign(findings, news);
    render();
  };
  if (puzzle) surveyor.stop().run(job, puzzle, hear, ended);
  render();
}

export function stop(): void {
  if (asked.isBusy && coming === "Reading…") unread = "you stopped it";
  for (const runner of [surveyor, asked]) runner.stop();
  render();
}

/** Undoes or redoes. */
export function travel(from: Puzzle[], to: Puzzle[]): void {
  if (!puzzle || !(unread || from.length)) return;
  // A text that can't be read is not in the history, and undoing it only drops it.
  const next = unread ? puzzle : (from.pop() as Puzzle);
  if (!unread) to.push(puzzle);
  asked.stop();
  show(next, true);
}

function write(clue: Placement): void {
  if (!puzzle) return;
  asked.stop();
  remember(withClue(puzzle, clue), true);
}

function replace(next: Puzzle, rewritesText = true): void {
  byId<HTMLInputElement>("solution").checked = false;
  remember(next, rewritesText);
}

function remember(next: Puzzle, rewritesText: boolean): void {
  if (puzzle && addressOf(next) !== addressOf(puzzle)) {
    past.push(puzzle);
    future.length = 0;
  }
  show(next, rewritesText);
}

function show(next: Puzzle, rewritesText: boolean): void {
  if (unread) delete document.body.dataset.state;
  [puzzle, findings, unread] = [next, {}, undefined];
  const rules = next.rules ? next.rules.split("; ") : [];
  if (rewritesText) text.value = textOf(next);
  list("warnings", next.warnings.map(capital));
  list("rule-list", rules.length ? rules : ["Each row, column and box has each digit once."]);
  say("kinds", `Rules: ${kindsOf(rules) || "classic"}`);
  say("trouble", "");

  walk.close();
  search("survey");
  history.replaceState(null, "", addressOf(next));
}

function ended(error?: string): void {
  say("trouble", error ? `${capital(error)}.` : "");
  render();
}

export function render(): void {
  const waiting = asked.isBusy ? coming : undefined;
  const isWaiting = !!waiting || (surveyor.isBusy && !findings.verdict);
  const [verdict, detail] =
    puzzle && !waiting && !unread
      ? describe(puzzle, findings, surveyor.isBusy)
      : [waiting ?? "Can’t read this", unread && !waiting ? `${capital(unread)}.` : ""];
  say("verdict", verdict);
  say("detail", detail);
  byId("verdict").classList.toggle("long", verdict.length > 24);
  document.body.classList.toggle("waiting", isWaiting);
  // The buttons stay during a search, as one of them may have the focus.
  if (!isWaiting) document.body.dataset.state = unread ? "unread" : (findings.verdict ?? "stopped");
  // Rules that have no grades have no steps.
  if (findings.solution) byId("explain").hidden = !findings.grade;
  byId("stop").hidden = !surveyor.isBusy && !asked.isBusy;
  byId("count").hidden = surveyor.isBusy || findings.count?.exact === true;
  byId("undo").ariaDisabled = String(!past.length && !unread);
  byId("redo").ariaDisabled = String(!future.length);
  if (puzzle) draw(puzzle);
}

function draw(shown: Puzzle): void {
  const ifChecked = (id: "solution" | "candidates") =>
    byId<HTMLInputElement>(id).checked ? findings[id] : undefined;
  const filling = ifChecked("solution") ?? ifChecked("candidates");
  const view = walk.viewOf(shown) ?? { filling, lit: { clash: findings.clashes } };
  const wanted = JSON.stringify([addressOf(shown), view]);
  if (wanted === drawn) return;
  drawn = wanted;
  drawer.run(
    "draw",
    [shown, view.filling ?? null],
    ({ grid, sheet }) => {
      board.show(shown, view, grid);
      showSvg("sheet", sheet);
    },
    (error) => error && say("trouble", `${capital(error)}.`),
  );
}

export function closeSteps(): void {
  walk.close();
  render();
}
