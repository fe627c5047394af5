// The worker that a student's code runs in. It is ended and replaced whenever it will not stop.

import { signal } from "@preact/signals";
import type { Parcel } from "../files";
import { Ended, Python, Refusal } from "../python";

/** Python says that it is alive many times a second, unless one operation is holding it. */
const STUCK_MS = 20_000;

export type Texts = Record<string, string>;

export class Bench {
  readonly loading = signal(false);
  python!: Python;
  #loaded!: Promise<unknown>;
  #failed = false;
  #grading = false;

  constructor(private readonly course: string) {
    this.restart();
  }

  /** Ends whatever is running, and gets another worker ready. A worker that is still loading is kept. */
  restart(): void {
    if (this.loading.value) return;
    this.python?.end();
    this.python = new Python("lab");
    this.loading.value = true;
    this.#failed = false;
    this.#loaded = this.python.call("load", this.course).finally(() => {
      this.loading.value = false;
    });
    this.#loaded.catch(() => (this.#failed = true));
  }

  /** Waits for Python to load. If it could not, as without a connection, it is tried again. */
  async ready(): Promise<void> {
    if (this.#failed) this.restart();
    await this.#loaded;
  }

  /** Finds the lab's files in an upload, and says why anything was not taken. */
  async unpack(parcels: Parcel[]): Promise<{ texts: Texts; faults: string[] }> {
    try {
      return await this.python.call("unpack", parcels);
    } catch (error) {
      this.restart();
      throw error;
    }
  }

  stopGrading(): void {
    if (this.#grading) this.restart();
  }

  /** Makes a call that grades. If a request hangs or kills the worker, it is failed in the next. */
  async grade<T>(name: string, texts: Texts, stop: AbortSignal): Promise<T> {
    const losses: Record<number, string> = {};
    for (;;) {
      await this.ready();
      stop.throwIfAborted();
      const { python } = this;
      let request: number | undefined;
      let timer = 0;
      const alive = () => {
        clearTimeout(timer);
        timer = setTimeout(() => python.end(new Error("stuck")), STUCK_MS);
      };
      python.on.alive = alive;
      python.on.request = (number: number) => {
        request = number;
        alive();
      };
      try {
        this.#grading = true;
        return await python.call<T>(name, texts, losses);
      } catch (error) {
        if (error instanceof Refusal || error instanceof Ended) throw error;
        this.restart();
        if (request === undefined || request in losses) throw error;
        losses[request] = (error as Error).message === "stuck" ? "stuck" : "died";
      } finally {
        this.#grading = false;
        delete python.on.alive;
        clearTimeout(timer);
      }
    }
  }
}
