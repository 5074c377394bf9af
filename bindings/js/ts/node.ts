/** The entry for Node, which can load the module at once. */

import { readFileSync } from "node:fs";
import { initFrom } from "./calls.js";

initFrom(readFileSync(new URL("native_bg.wasm", import.meta.url)));

export * from "./index.js";
