// All that a lab's page knows and does: the student's files, and checking and playing on them.

import { signal } from "@preact/signals";
import { download, type Parcel, read } from "../files";
import { follow, recall, remember } from "../memory";
import { complain, notify } from "../notices";
import { Player } from "../player";
import { Ended, Refusal } from "../python";
import { Bench, type Texts } from "./bench";

/** What `trilude.site.content.lab_page` wrote. */
export interface Lab {
  title: string;
  handout: string;
  starters: Texts;
  course: string;
  our_game: boolean;
}

export interface Verdict {
  passed: boolean;
  unfinished: boolean;
  state: "pass" | "partly" | "not marked" | "to do" | "fail";
  message: string;
  function: string;
  file: string;
  line: number | null;
}

export interface Report {
  passed: boolean;
  total: string;
  questions: Record<string, Verdict>;
  warnings: string[];
}

/** What is shown under the editor. */
export type Pane =
  | { kind: "nothing" | "working" }
  | { kind: "report"; report: Report }
  | { kind: "trouble"; text: string }
  | { kind: "game"; text: string; state: "running" | "asking" | "over" };

const MOST_SHOWN = 100_000;
/** A terminal's colours and clearing, which mean nothing here. */
const ESCAPES = new RegExp(`${String.fromCharCode(27)}\\[[0-9;?]*[A-Za-z]`, "g");

export class Desk {
  readonly texts = signal<Texts>({});
  readonly pane = signal<Pane>({ kind: "nothing" });
  /** Our game, while it runs on the student's functions. */
  readonly player = signal<Player | null>(null);
  /** Gives the student's game the line that it asks for, or with null ends its input. */
  type: (line: string | null) => void = () => {};
  readonly #bench: Bench;
  #task: Promise<void> | undefined;

  constructor(
    private readonly name: string,
    readonly lab: Lab,
  ) {
    this.#bench = new Bench(lab.course);
    for (const [file, starter] of Object.entries(lab.starters)) {
      this.#set(file, recall(`${name}/${file}`) ?? starter);
      follow(`${name}/${file}`, (text) => this.#set(file, text));
    }
  }

  write(file: string, text: string): void {
    if (text === this.texts.value[file]) return;
    this.#set(file, text);
    remember(`${this.name}/${file}`, text);
  }

  check(): void {
    this.#begin(async () => {
      const report = await this.#bench.grade<Report>("check", this.texts.value);
      this.pane.value = { kind: "report", report };
    });
  }

  play(): void {
    this.#begin(async () => {
      const texts = this.texts.value;
      const notes = await this.#bench.grade<string[]>("prepare", texts);
      await (this.lab.our_game
        ? this.#playOurs(texts)
        : this.#converse("play_own_game", texts, notes));
    });
  }

  openPrompt(): void {
    this.#begin(() => this.#converse("open_prompt", this.texts.value));
  }

  /** Ends the check or the game in hand. */
  async stop(): Promise<void> {
    const pane = this.pane.value;
    if (pane.kind === "game" && pane.state === "asking") this.type(null);
    else if (this.#task) this.#bench.restart();
    await this.#task;
  }

  async download(): Promise<void> {
    await this.stop();
    await this.#bench.python.call<Parcel>("pack", this.texts.value).then(download, complain);
  }

  async upload(files: File[]): Promise<void> {
    await this.stop();
    for (const file of files) {
      try {
        const { name, base64 } = await read(file);
        this.replace(await this.#bench.python.call<Texts>("unpack", name, base64));
      } catch (error) {
        complain(error);
      }
    }
  }

  replace(texts: Texts): void {
    for (const [file, text] of Object.entries(texts)) this.write(file, text);
    notify(`Replaced ${Object.keys(texts).join(" and ")}. Undo (Ctrl+Z) in the editor goes back.`);
  }

  #set(file: string, text: string): void {
    this.texts.value = { ...this.texts.value, [file]: text };
  }

  async #begin(task: () => Promise<void>): Promise<void> {
    while (this.#task) await this.stop();
    this.pane.value = { kind: "working" };
    this.#task = task()
      .catch((error) => this.#fail(error))
      .finally(() => (this.#task = undefined));
  }

  #fail(error: unknown): void {
    const stopped = error instanceof Ended;
    const crash = "Your code stopped Python itself. Look for an endless or enormous calculation.";
    const text = stopped ? "Stopped." : error instanceof Refusal ? error.message : crash;
    if (!stopped && !(error instanceof Refusal)) {
      console.warn(error);
      this.#bench.restart();
    }
    if (this.pane.value.kind === "game") this.#print(`\n${text}\n`, "over");
    else this.pane.value = { kind: "trouble", text };
  }

  #print(more: string, state: "running" | "asking" | "over"): void {
    const before = this.pane.value.kind === "game" ? this.pane.value.text : "";
    const text = (before + more.replace(ESCAPES, "")).slice(-MOST_SHOWN);
    this.pane.value = { kind: "game", text, state };
  }

  /** Runs a program that reads lines. See `trilude.site.page.terminal` for why it may run again. */
  async #converse(program: string, texts: Texts, notes: string[] = []): Promise<void> {
    const { python } = this.#bench;
    const [seed, typed] = [Math.floor(Math.random() * 2 ** 32), [] as string[]];
    const ask = () =>
      new Promise<string | null>((resolve) => {
        this.#print("", "asking");
        this.type = (line) => {
          this.#print("", "running");
          resolve(line);
        };
      });
    python.on.printed = (text: string) => this.#print(text, "running");
    python.on.asking = async () => python.send({ kind: "typed", line: await ask() });
    for (;;) {
      this.pane.value = {
        kind: "game",
        text: notes.map((n) => `${n}\n`).join(""),
        state: "running",
      };
      const starved = await python.call<boolean>(program, texts, seed, typed);
      const line = starved ? await ask() : null;
      if (line === null) return this.#print("", "over");
      typed.push(line);
    }
  }

  /** Runs our game on the student's functions, until they leave it or one of those fails. */
  async #playOurs(texts: Texts): Promise<void> {
    const player = new Player(this.#bench.python);
    const over = Promise.withResolvers<void>();
    player.onError = over.reject;
    player.onFrame = ({ place }) => {
      if (place.kind === "menu") over.resolve();
      this.player.value = player;
    };
    player.open("play_our_game", texts);
    try {
      await over.promise;
      this.pane.value = { kind: "nothing" };
    } finally {
      player.onFrame = player.onError = () => {};
      player.sleep();
      this.player.value = null;
    }
  }
}
