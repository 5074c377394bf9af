/** A worker's end of a `Runner`. */

import { init } from "dlxs";
import { jobs } from "./jobs.ts";
import type { Reply, Request } from "./runner.ts";

const reply = (message: Reply) => postMessage(message);

self.onmessage = async ({ data: { id, job, input, module } }: MessageEvent<Request>) => {
  try {
    await init(module);
    await jobs[job](input as never, (news: unknown) => reply({ id, news }));
    reply({ id });
  } catch (error) {
    reply({ id, error: error instanceof Error ? error.message : String(error) });
  }
};
