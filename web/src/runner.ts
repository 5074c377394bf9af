/** Jobs in a worker, so that the page never waits for one. */

import moduleAddress from "dlxs/wasm?url";
import type { jobs } from "./jobs.ts";

type Job = keyof typeof jobs;
type Input<Name extends Job> = Parameters<(typeof jobs)[Name]>[0];
type News<Name extends Job> = Parameters<Parameters<(typeof jobs)[Name]>[1]>[0];

export interface Request {
  id: number;
  job: Job;
  input: unknown;
  module: WebAssembly.Module;
}

/** One without news ends the job. */
export interface Reply {
  id: number;
  news?: unknown;
  error?: string;
}

/** Compiled once, so that a stopped worker is quick to replace. */
const compiled = fetch(moduleAddress)
  .then((response) => response.arrayBuffer())
  .then(WebAssembly.compile);

/** Only its latest job is heard. */
export class Runner {
  #worker: Worker | undefined;
  #latest = 0;
  isBusy = false;

  /** `onEnd` is not called for a job that is stopped or superseded. */
  run<Name extends Job>(
    job: Name,
    input: Input<Name>,
    onNews: (news: News<Name>) => void,
    onEnd: (error?: string) => void,
  ): void {
    const id = ++this.#latest;
    const hear = (reply: Reply) => {
      if (reply.id !== this.#latest) return;
      if (reply.news) return onNews(reply.news as News<Name>);
      this.isBusy = false;
      onEnd(reply.error);
    };
    const fail = (cause: unknown) => {
      this.#worker = undefined;
      hear({ id, error: `the solver could not start: ${cause}` });
    };
    this.isBusy = true;
    this.#worker ??= new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    const worker = this.#worker;
    worker.onmessage = ({ data }) => hear(data);
    worker.onerror = ({ message }) => fail(message ?? "its script did not load");
    compiled.then((module) => worker.postMessage({ id, job, input, module }), fail);
  }

  /** A search can't hear a message, so its worker is ended. */
  stop(): this {
    if (this.isBusy) {
      this.#worker?.terminate();
      [this.#worker, this.isBusy] = [undefined, false];
      this.#latest++;
    }
    return this;
  }
}
