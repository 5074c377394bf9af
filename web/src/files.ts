/** Opening and dropping files, and the panel for a file of many puzzles. */

import { byId, create, list, plural, say } from "./dom.ts";
import type { FileNews } from "./jobs.ts";
import type { Source } from "./puzzle.ts";
import { Runner } from "./runner.ts";

/** The saved results have them all. */
const MOST_BAD_LINES = 100;
const TOTALS = {
  unique: "One solution",
  multiple: "Several",
  none: "None",
  invalid: "Bad lines",
  timeout: "Out of time",
};

const runner = new Runner();
const sum = (totals: Record<string, number>) => Object.values(totals).reduce((a, b) => a + b, 0);

export function takeFiles(onPuzzle: (source: Source) => void): void {
  const input = byId<HTMLInputElement>("file");
  const take = (files?: FileList | null) => files?.[0] && solve(files[0], files.length, onPuzzle);
  byId("choose").onclick = () => input.click();
  input.onchange = () => {
    take(input.files);
    // Or the same file could not be opened twice.
    input.value = "";
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dragging", type === "dragover");
      if (type === "drop") take(event.dataTransfer.files);
    });
  }
}

function solve(file: File, dropped: number, onPuzzle: (source: Source) => void): void {
  const [parts, start] = [[] as Blob[], performance.now()];
  const warnings = dropped > 1 ? [`Only the first of the ${dropped} files is read.`] : [];
  let [totals, listed] = [{} as Record<string, number>, 0];

  const hear = (news: FileNews) => {
    if ("source" in news) {
      byId("batch").hidden = true;
      byId("result").scrollIntoView({ block: "nearest" });
      onPuzzle({ ...news.source, warnings: [...warnings, ...(news.source.warnings ?? [])] });
    } else if ("warning" in news) {
      warnings.push(news.warning);
    } else {
      const bad = news.bad.slice(0, MOST_BAD_LINES - listed);
      [totals, listed] = [news.totals, listed + bad.length];
      parts.push(news.csv);
      byId("bad").append(...bad.map((line) => create("li", line)));
      showProgress(news.progress, totals);
    }
  };
  const end = (cause?: string) => {
    const [done, unlisted] = [plural(sum(totals), "record"), (totals.invalid ?? 0) - listed];
    const seconds = ((performance.now() - start) / 1000).toFixed(1);
    const hadFocus = document.activeElement === byId("halt");
    say(
      "outcome",
      cause ? `Unfinished after ${done}: ${cause}.` : `Finished ${done} in ${seconds} s.`,
    );
    if (!cause) showProgress(1, totals);
    if (unlisted) byId("bad").append(create("li", `The results have ${unlisted} more.`));
    list("file-warnings", warnings);
    byId("halt").hidden = true;
    byId("save").hidden = !sum(totals);
    byId("save").onclick = () => save(parts, `${file.name}.${cause ? "partial" : "results"}.csv`);
    if (hadFocus) byId("save").focus();
    byId("files").scrollIntoView({ block: "nearest" });
  };

  say("name", file.name);
  say("outcome", "Solving…");
  for (const id of ["bad", "file-warnings"]) list(id, []);
  for (const id of ["batch", "halt", "save"]) byId(id).hidden = id === "save";
  showProgress(0, totals);
  byId("files").scrollIntoView({ block: "nearest" });
  byId("halt").onclick = () => {
    runner.stop();
    end("you stopped it");
  };
  runner.stop().run("file", file, hear, end);
}

function showProgress(share: number, totals: Record<string, number>): void {
  byId<HTMLProgressElement>("progress").value = share;
  const shown = Object.entries(TOTALS).filter(([word]) => word !== "timeout" || totals.timeout);
  const entries = shown.flatMap(([word, title]) => [
    create("dt", title),
    create("dd", (totals[word] ?? 0).toLocaleString("en")),
  ]);
  byId("totals").replaceChildren(...entries);
}

function save(parts: Blob[], download: string): void {
  const link = create("a", "", { download });
  link.href = URL.createObjectURL(new Blob(parts, { type: "text/csv" }));
  link.click();
  // Some browsers read it only after asking where to save it.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
