/** Ties the controls to what they do, and opens the first puzzle. */

import type { Grade } from "dlxs";
import { byId, create, toast } from "./dom.ts";
import examples from "./examples.json";
import { takeFiles } from "./files.ts";
import { sourceAt, sourceIn } from "./puzzle.ts";
import {
  closeSteps,
  future,
  make,
  open,
  past,
  render,
  search,
  showSteps,
  stop,
  travel,
} from "./session.ts";

const text = byId<HTMLTextAreaElement>("text");
const kind = byId<HTMLSelectElement>("kind");
const difficulty = byId<HTMLSelectElement>("difficulty");
const toTop = () => byId("status").scrollIntoView({ block: "nearest" });

const actions: Record<string, () => void> = {
  undo: () => travel(past, future),
  redo: () => travel(future, past),
  copy,
  print: () => print(),
  stop,
  again: () => search("survey"),
  count: () => search("count"),
  hint: () => showSteps("hint"),
  explain: () => showSteps("explain"),
  onward: () => showSteps("explain"),
  solution: render,
  candidates: render,
  make: () => {
    make({ kind: kind.value, difficulty: difficulty.value as Grade });
    toTop();
  },
};
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);

async function copy(): Promise<void> {
  try {
    await navigator.clipboard.writeText(location.href);
    toast("Copied. The address restores this puzzle.");
  } catch {
    toast("The browser refused. Copy it from the address bar.");
  }
}

for (const [name, example] of Object.entries(examples)) {
  const onclick = () => {
    open({ text: example });
    toTop();
  };
  byId("examples").append(create("button", name, { type: "button", onclick }));
}

text.oninput = () => open(sourceIn(text.value.trim() ? text.value : examples.Empty), true);
kind.onchange = () => {
  difficulty.disabled = kind.value === "killer";
};

addEventListener("paste", ({ target, clipboardData }) => {
  const pasted = clipboardData?.getData("text");
  if (target !== text && pasted) open(sourceIn(pasted));
});

addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  if (key === "escape") {
    stop();
    closeSteps();
  } else if (
    (event.ctrlKey || event.metaKey) &&
    ["z", "y"].includes(key) &&
    event.target !== text
  ) {
    event.preventDefault();
    byId(key === "y" || event.shiftKey ? "redo" : "undo").click();
  }
});

const openAddress = () => open(sourceAt(location.hash) ?? { text: examples.Classic });
addEventListener("hashchange", openAddress);
openAddress();
takeFiles(open);
