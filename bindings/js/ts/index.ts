/**
 * An exact-cover and Sudoku solver.
 *
 * A puzzle is any text that the `dlxs` command reads: a line with a dot or 0 for a blank, a drawn
 * grid, pencilmarks, written rules after a `;`, or a setter's link. Bad input throws an `Error`
 * that names the cause. Every call runs on the caller's thread: in a page, call from a worker.
 */

export {
  type Contents,
  type Count,
  init,
  type Options,
  type ReadOptions,
  type SearchOptions,
  type Seeded,
  TimeoutError,
} from "./calls.js";
export * as cover from "./cover.js";
export * from "./craft.js";
export * from "./files.js";
export type { Cell, Placement } from "./rows.js";
export * from "./solve.js";
export * as tile from "./tile.js";
