// Builds the package in dist/: the module, its glue, and the TypeScript around them.
// @ts-check

import { execSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));

/** Standard output is for the name that `npm pack` prints. @param {string} command */
function run(command) {
  if (spawnSync(command, { shell: true, stdio: ["ignore", 2, 2] }).status !== 0) process.exit(1);
}

if (!existsSync("node_modules")) run("npm ci --include=dev --no-dry-run");
const metadata = execSync("cargo metadata --no-deps --format-version 1", { encoding: "utf8" });
const module = `${JSON.parse(metadata).target_directory}/wasm32-unknown-unknown/wasm/dlxs_js.wasm`;

run("cargo build --locked --package dlxs-js --profile wasm --target wasm32-unknown-unknown");
rmSync("dist", { recursive: true, force: true });
run(`cargo run --locked --package dlxs-js-glue -- "${module}" dist`);
run("npm exec --no -- tsc");
for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) cpSync(`../../${name}`, `dist/${name}`);
