// Takes the manual's picture of the built page.

import { fileURLToPath } from "node:url";
import { start } from "./tests/browser.js";

const { address, browser, close } = await start();
const page = await browser.newPage({ viewport: { width: 1200, height: 800 } });
await page.goto(address);
await page.click("#explain");
while (!/pair/.test(await page.locator("#step:visible").textContent())) await page.click("#next");
await page.locator(".loses").first().waitFor();
await page.screenshot({
  path: fileURLToPath(new URL("../docs/pictures/page.png", import.meta.url)),
});
await close();
