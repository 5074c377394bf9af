// Each of the page's jobs, done as a user would. `npm run build` comes first.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import * as dlxs from "dlxs";
import { start } from "./browser.js";

const { address, browser, close } = await start();
after(close);

const contents = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const lines = (name) => contents(`puzzles/${name}`).trim().split("\n");
const examples = JSON.parse(contents("web/src/examples.json"));
const [EASY, SOLUTION] = [lines("easy.txt")[0], lines("easy.solutions")[0]];
const HOSTILE = "<img src=x onerror=document.title='run'>";
/** No count of this ever ends. */
const ENDLESS = ".".repeat(256);

/** A test on a fresh page, which must log no error and ask nothing of anywhere else. */
function job(name, body, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({ reducedMotion: "reduce", ...options });
    const [page, faults] = [await context.newPage(), []];
    context.on("request", (it) => it.url().startsWith(address) || faults.push(it.url()));
    context.on("console", (it) => faults.push(it.text()));
    context.on("weberror", (it) => faults.push(it.error()));
    try {
      await page.goto(address);
      await shows(page, "#detail", "Intermediate, with 30 clues.");
      await body(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

/** Waits for an element to be visible with this whole text, or with a match. */
async function shows(page, selector, text) {
  const hasText = text.source ? text : new RegExp(`^${text.replace(/[^\w\s]/g, "\\$&")}$`);
  await page.locator(selector, { hasText }).first().waitFor();
}

async function enter(page, text, verdict) {
  await page.fill("#text", text);
  await shows(page, "#verdict", verdict);
}

const cell = (page, label) => page.getByRole("gridcell", { name: label, exact: true });
const labels = (page, selector) =>
  page.locator(selector).evaluateAll((all) => all.map((it) => it.ariaLabel));
const button = (page, name) => page.getByRole("button", { name, exact: true });
const open = (page, name, text) =>
  page.setInputFiles("#file", { name, mimeType: "text/plain", buffer: Buffer.from(text) });

async function saved(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  const rows = readFileSync(await download.path(), "utf8").trim();
  return [download.suggestedFilename(), rows.split("\n").map((row) => row.split(","))];
}

job("each keystroke is judged, and can be undone", async (page) => {
  await enter(page, lines("multiple.txt")[0], `${lines("multiple.counts")[0]} solutions`);
  const marks = dlxs.candidates(lines("multiple.txt")[0])[0];
  await cell(page, `A1, ${marks.join(" ")}`).click();
  await page.keyboard.press("4");
  await shows(page, "#detail", "The clues at A1, A2 and G1 clash.");
  await cell(page, "A1, clue 4, clashes").waitFor();
  assert.deepEqual(
    await labels(page, ".clash"),
    ["A1", "A2", "G1"].map((it) => `${it}, clue 4, clashes`),
  );
  await page.keyboard.press("Control+z");
  await shows(page, "#verdict", "91 solutions");
  await page.click("#redo");
  await shows(page, "#verdict", "No solution");
  await page.click("#erase");
  await cell(page, `A1, ${marks.join(" ")}`).waitFor();
  await page.uncheck("#candidates");
  await cell(page, "A1, empty").waitFor();
});

job("any size and any rules are drawn, and can be edited", async (page) => {
  for (const [name, cells] of [
    ["Samurai", 369],
    ["16×16", 256],
    ["Killer", 81],
  ]) {
    await button(page, name).click();
    await page.waitForFunction((n) => document.querySelectorAll("td").length === n, cells);
    await shows(page, "#verdict", "One solution");
  }
  await shows(page, "#kinds", /cage\s×\s30/);
  await shows(page, "#picture text", "32");
  await page.click("#hint");
  await shows(page, "#step", "Hint: reveal");
  await enter(page, `${".".repeat(16)}; not-sum 5 A1 A2`, "192 solutions");
  await shows(page, "#picture text", "not drawn: not-sum");

  await enter(page, `${".".repeat(25)}; latin`, "161,280 solutions");

  // Pencilmarks in which A1 is 1 or 2. An edit elsewhere must keep them.
  await enter(page, `12..${"1234".repeat(15)}`, "144 solutions");
  await cell(page, "A2, 1 2 3 4").click();
  await page.keyboard.press("3");
  await shows(page, "#verdict", "48 solutions");
});

job(
  "a pasted link is read, and what the reader left out is said",
  async (page) => {
    const paste = async (text) => {
      await page.evaluate((it) => navigator.clipboard.writeText(it), text);
      await page.locator("td").first().press("Control+v");
    };
    await paste("https://sigh.github.io/Interactive-Sudoku-Solver/?q=.Shape~4x4.Cage~3~R1C1~R1C2");
    await shows(page, "#verdict", "48 solutions");
    await paste(contents("tests/fixtures/records/drawn-line.json"));
    await shows(page, "#detail", /^No rule accounts for its drawings/);
    await page.click("#ignore");
    await shows(page, "#warnings li", /^Some rules were left out/);

    await open(page, "one.json", contents("tests/fixtures/records/f-puzzles-prose-rule.json"));
    await shows(page, "#warnings li", /rules in prose/);
    await page.locator("td").first().press("1");
    await page.click("#copy");
    const [text, copied] = [
      await page.inputValue("#text"),
      await page.evaluate(() => navigator.clipboard.readText()),
    ];
    await page.goto("about:blank");
    await page.goto(copied);
    await cell(page, "A1, clue 1").waitFor();
    await shows(page, "#warnings li", /rules in prose/);
    assert.equal(await page.inputValue("#text"), text);
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

job("the page reads its own address, even from a chat", async (page) => {
  await enter(page, `${".".repeat(16)}; cage 3 A1 A2`, "48 solutions");
  const withRules = await page.evaluate(() => location.href);
  await enter(page, "https://swaroopg92.github.io/penpa-edit/?m=solve&p=abc", "Can’t read this");
  await shows(page, "#detail", /^dlxs does not read/);
  await enter(page, withRules, "48 solutions");
  await button(page, "Empty").click();
  await shows(page, "#verdict", /^6,670/);
  const linked = await page.evaluate(() => location.href.replace(/\.+$/, ""));
  await page.goto("about:blank");
  await page.goto(linked);
  await shows(page, "#verdict", /^6,670/);
});

job("a digit reaches the grid while a button has the focus", async (page) => {
  await button(page, "Killer").click();
  await shows(page, "#detail", "It follows from the rules alone.");
  await page.keyboard.press("5");
  await cell(page, /^A3, clue 5/).waitFor();
});

job("a file of one puzzle can be opened without its unknown rules", async (page) => {
  await open(page, "drawn.json", contents("tests/fixtures/records/drawn-line.json"));
  await shows(page, "#detail", /^No rule accounts for its drawings.* unique\.$/);
  await page.click("#ignore");
  await shows(page, "#warnings li", /^Some rules were left out.* unique$/);
  await open(page, "marked.json", JSON.stringify({ puzzle: EASY, type: "windoku" }));
  await shows(page, "#detail", "The puzzle is marked windoku, but has no such rule.");
  await page.click("#ignore");
  await shows(page, "#verdict", "One solution");
  await open(page, "two.txt", `${EASY}\n${EASY.slice(1)}\n`);
  await shows(page, "#outcome", /^Finished 2 records/);
});

job("an endless count or search can be stopped or superseded", async (page) => {
  await enter(page, ENDLESS, /^At least [\d,]+ solutions$/);
  await page.click("#count");
  await page.click("#stop");
  await shows(page, "#verdict", /^At least/);
  await enter(page, `${".".repeat(625)}; windoku; antiknight; nonconsecutive`, "Searching…");
  await page.keyboard.press("Escape");
  await shows(page, "#verdict", "Stopped");
  await page.click("#again");
  await shows(page, "#verdict", "Searching…");
  await enter(page, EASY, "One solution");
  await page.locator("#stop").waitFor({ state: "hidden" });
});

job("the keyboard alone takes a hint and steps to the solution", async (page) => {
  const tabTo = async (id) => {
    for (let n = 0; (await page.evaluate(() => document.activeElement.id)) !== id; n++) {
      assert.ok(n < 40, `Tab never reaches ${id}`);
      await page.keyboard.press("Tab");
    }
  };
  for (const key of ["Tab", "ArrowDown", "Delete"]) await page.keyboard.press(key);
  await shows(page, "#verdict", /^\d+ solutions$/);
  await page.keyboard.press("5");
  await shows(page, "#verdict", "One solution");
  await tabTo("hint");
  await page.keyboard.press("Enter");
  await shows(page, "#reason", "I1 = 5, the only place for it in box 7.");
  await cell(page, "I1, empty, gets a digit").waitFor();
  await page.keyboard.press("Enter");
  await cell(page, "I1, clue 5").waitFor();
  await shows(page, "#detail", /31 clues/);

  const steps = dlxs.explain(await page.inputValue("#text"), { scale: "se" });
  const at = steps.findIndex(({ placed }) => !placed);
  await tabTo("explain");
  await page.keyboard.press("Enter");
  await shows(page, "#step", /^Step 1 of/);
  for (let n = 0; n < at; n++) await page.keyboard.press("Enter");
  await shows(page, "#step", `Step ${at + 1} of ${steps.length}: ${steps[at].technique}`);
  await page.locator(".loses").first().waitFor();
  assert.equal(await page.locator(".reason").count(), steps[at].cells.length);
  await tabTo("position");
  await page.keyboard.press("End");
  await page.waitForFunction(
    () => document.querySelector(".gets") && !document.querySelector("td[aria-label*=empty]"),
  );
  const digits = (await labels(page, "td")).map((label) => / (\d)/.exec(label)[1]);
  assert.equal(digits.join(""), dlxs.solve(examples.Classic));
});

job("a puzzle is made to order, and printed on one page", async (page) => {
  for (const [kind, difficulty] of [
    ["jigsaw", "simple"],
    ["classic", "expert"],
  ]) {
    await page.selectOption("#kind", kind);
    await page.selectOption("#difficulty", difficulty);
    await page.click("#make");
    await shows(page, "#detail", new RegExp(`^${difficulty}`, "i"));
    const made = await page.inputValue("#text");
    assert.deepEqual([dlxs.rate(made), made.includes("regions")], [difficulty, kind === "jigsaw"]);
  }
  await page.check("#solution");
  await page.waitForFunction(() => !document.querySelector("td[aria-label*=empty]"));

  const clues = (await page.inputValue("#text")).replaceAll(".", "");
  await page.emulateMedia({ media: "print" });
  assert.equal((await page.locator("#sheet g g text").allTextContents()).join(""), clues);
  assert.deepEqual([await page.isVisible("#sheet"), await page.isVisible("main")], [true, false]);
  assert.equal((await page.pdf()).toString("latin1").match(/\/Type \/Page\b/g).length, 1);
  await page.emulateMedia({ media: "screen" });
  await page.evaluate(() => addEventListener("beforeprint", () => (document.title = "printed")));
  await page.click("#print");
  await page.waitForFunction(() => document.title === "printed");
});

job("a dropped file gives totals, bad lines and results", async (page) => {
  const records = [
    ...lines("easy.txt"),
    ...lines("multiple.txt"),
    EASY.slice(1),
    `11${".".repeat(79)}`,
  ];
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "mixed.txt"));
    return transfer;
  }, records.join("\n"));
  await page.dispatchEvent("#board", "drop", { dataTransfer });
  await shows(page, "#outcome", /^Finished 1,202 records/);
  assert.deepEqual(await page.locator("dd").allTextContents(), ["1,000", "200", "1", "1"]);
  await shows(page, "#bad li", /^Line 1201: too short/);
  const [name, rows] = await saved(page);
  assert.deepEqual([name, rows.length], ["mixed.txt.results.csv", 1203]);
  assert.deepEqual(rows[1].slice(0, 4), ["1", EASY, "unique", SOLUTION]);
});

job("a file that is stopped does not pass for finished", async (page) => {
  await open(page, "large.txt", contents("puzzles/16x16.txt").repeat(4000));
  await shows(page, "dd", /^[1-9]/);
  await page.click("#halt");
  await shows(page, "#outcome", /^Unfinished after/);
  const share = await page.locator("#progress").evaluate((it) => it.value);
  assert.ok(share > 0 && share < 1);
  const done = (await page.locator("dd").first().textContent()).replace(",", "");
  const [name, rows] = await saved(page);
  assert.deepEqual([name, rows.length - 1], ["large.txt.partial.csv", Number(done)]);
});

job("hostile text stays text", async (page) => {
  await page.goto(`${address}#${new URLSearchParams({ puzzle: EASY, warning: HOSTILE })}`);
  await shows(page, "#warnings li", HOSTILE);
  await enter(page, HOSTILE, "Can’t read this");
  await shows(page, "#detail", /<img/);
  await open(page, HOSTILE, `${EASY}\n${EASY}; cage 3 A1 ${HOSTILE}\n`);
  await shows(page, "#name", HOSTILE);
  await shows(page, "#bad li", /<img/);
  assert.equal(await page.locator("main img").count(), 0);
  assert.match(await page.title(), /^dlxs/);
});

job(
  "a phone in the dark has a digit pad, and its dots keep their colours",
  async (page) => {
    await cell(page, "I1, empty").tap();
    await button(page, "5").tap();
    await cell(page, "I1, clue 5").waitFor();
    await button(page, "Samurai").tap();
    await cell(page, "U21, empty").waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);

    // The whole drawing is inverted, so a black dot must be white beneath.
    await page.fill("#text", `${".".repeat(16)}; ratio 2 A1 A2`);
    await page.locator("#picture circle").waitFor();
    const fill = await page.evaluate(
      () => getComputedStyle(document.querySelector("#picture circle")).fill,
    );
    assert.equal(fill, "rgb(255, 255, 255)");
  },
  { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true, colorScheme: "dark" },
);
