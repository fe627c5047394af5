// A program that prints and reads lines: the student's own game, or Python's prompt.

import { signal } from "@preact/signals";
import type { Bench, Texts } from "./bench";
import type { Work } from "./work";

const MOST_SHOWN = 100_000;
/** A program that is stopped has this long to reach its next `input`, which spares the worker. */
const GRACE_MS = 1000;
/** A terminal's colours and clearing, which mean nothing here. */
const ESCAPES = new RegExp(`${String.fromCharCode(27)}\\[[0-9;?]*[A-Za-z]`, "g");

export class Conversation {
  readonly text = signal("");
  /** What was entered before the program asked for it. */
  readonly ahead = signal<string[]>([]);
  /** How it ended, once it has. */
  readonly ending = signal("");
  #wake = () => {};

  constructor(
    private readonly program: "play_own_game" | "open_prompt",
    private readonly notes: string[] = [],
  ) {}

  enter(text: string): void {
    this.ahead.value = [...this.ahead.value, text];
    this.#wake();
  }

  end(words: string): void {
    this.ending.value ||= words;
    this.#wake();
  }

  /** See `trilude.site.page.terminal` for the entries, and for why the program may run again. */
  async run(bench: Bench, work: Work, texts: Texts, stop: AbortSignal): Promise<void> {
    const { python } = bench;
    const [seed, typed] = [Math.floor(Math.random() * 2 ** 32), [] as string[]];
    let sent = texts;
    const nextEntry = async () => {
      while (!this.ending.value && !this.ahead.value.length) {
        await new Promise<void>((resolve) => (this.#wake = resolve));
      }
      if (this.ending.value) return null;
      const [text, ...rest] = this.ahead.value;
      const edits = Object.entries(work.texts.value).filter(([file, now]) => now !== sent[file]);
      [this.ahead.value, sent] = [rest, work.texts.value];
      return JSON.stringify([text, Object.fromEntries(edits)]);
    };
    let timer = 0;
    stop.onabort = () => (timer = setTimeout(() => bench.restart(), GRACE_MS));
    python.on.asking = async () => python.send({ kind: "typed", line: await nextEntry() });
    try {
      for (;;) {
        let printed = this.notes.map((note) => `${note}\n`).join("");
        python.on.printed = (more: string) => {
          printed = (printed + more.replace(ESCAPES, "")).slice(-MOST_SHOWN);
          if (!this.ending.value) this.text.value = printed;
        };
        const starved = await python.call<boolean>(this.program, texts, seed, typed);
        const entry = starved ? await nextEntry() : null;
        if (entry === null) return this.end("The program has ended.");
        typed.push(entry);
      }
    } finally {
      stop.onabort = null;
      clearTimeout(timer);
    }
  }
}
