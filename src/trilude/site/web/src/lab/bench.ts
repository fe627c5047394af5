// The worker that a student's code runs in. It is ended and replaced whenever it will not stop.

import { Ended, Python, Refusal } from "../python";

/** Python says that it is alive many times a second, unless one operation is holding it. */
const STUCK_MS = 20_000;

export type Texts = Record<string, string>;

export class Bench {
  python!: Python;
  #loaded!: Promise<unknown>;

  constructor(private readonly course: string) {
    this.restart();
  }

  /** Ends whatever is running, and gets another worker ready. */
  restart(): void {
    this.python?.end();
    this.python = new Python("lab");
    this.#loaded = this.python.call("load", this.course);
    this.#loaded.catch(() => {});
  }

  /** Calls `onStuck` if Python falls silent. Returns a function that stops the watch. */
  watch(onStuck: () => void): () => void {
    const { on } = this.python;
    let timer = 0;
    on.alive = () => {
      clearTimeout(timer);
      timer = setTimeout(onStuck, STUCK_MS);
    };
    return () => {
      delete on.alive;
      clearTimeout(timer);
    };
  }

  /** Makes a call that grades. If a request hangs or kills the worker, it is failed in the next. */
  async grade<T>(name: string, texts: Texts): Promise<T> {
    const losses: Record<number, string> = {};
    for (;;) {
      const { python } = this;
      await this.#loaded;
      let request: number | undefined;
      const unwatch = this.watch(() => python.end(new Error("stuck")));
      python.on.request = (number: number) => {
        request = number;
        python.on.alive?.(null as never);
      };
      try {
        return await python.call<T>(name, texts, losses);
      } catch (error) {
        if (error instanceof Refusal || error instanceof Ended) throw error;
        this.restart();
        if (request === undefined || request in losses) throw error;
        losses[request] = (error as Error).message === "stuck" ? "stuck" : "died";
      } finally {
        unwatch();
      }
    }
  }
}
