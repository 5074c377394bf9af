// The built page, served from a sub-path on localhost, and Chromium to open it.

import { execSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { preview } from "vite";

export async function start() {
  const server = await preview({
    root: fileURLToPath(new URL("..", import.meta.url)),
    configFile: false,
    base: "/some/folder/",
    preview: { host: "127.0.0.1", port: 0 },
  });
  const browser = await chromium.launch({
    executablePath: execSync("command -v chromium", { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });
  const close = () => Promise.all([browser.close(), server.close()]);
  return { address: server.resolvedUrls.local[0], browser, close };
}
