// A student's files, as this browser keeps them. What is about to be lost becomes a version.

import { signal } from "@preact/signals";
import { follow, recall, remember } from "../memory";
import { notify } from "../notices";
import { protect } from "../persistence";
import { Refusal } from "../python";
import type { Texts } from "./bench";
import { type Cause, keep, makeRoom, type Version, versionsOf } from "./versions";

/** So many letters, deleted with nothing typed in between, make a large deletion. */
const LARGE = 80;
const REMINDER =
  "This browser may clear your work. Press Download before you leave, to keep a copy.";

export class Work {
  readonly texts = signal<Texts>({});
  /** The files whose text is neither stored nor downloaded. */
  readonly unsaved = new Set<string>();
  /** What storage held for each file when this tab last looked. */
  readonly #seen = new Map<string, string | null>();
  /** The files that were last changed in this tab. */
  readonly #ours = new Set<string>();
  #deletion: { file: string; before: string; letters: number } | undefined;

  constructor(
    private readonly lab: string,
    private readonly starters: Texts,
  ) {
    for (const [file, starter] of Object.entries(starters)) {
      this.#show(file, starter);
      this.#catchUp(file);
      follow(this.#path(file), () => this.#catchUp(file));
      addEventListener("pageshow", () => this.#catchUp(file)); // a page that Back revives heard none
    }
  }

  versions(file: string): Version[] {
    return versionsOf(this.#path(file));
  }

  /** Takes an edit, which removed so many letters. */
  edit(file: string, text: string, removed: number): void {
    const before = this.#text(file);
    if (text === before) return;
    const run = this.#deletion?.file === file ? this.#deletion : { file, before, letters: 0 };
    const large = run.letters < LARGE && run.letters + removed >= LARGE;
    run.letters += removed;
    this.#write(file, text);
    if (large) this.#keep(file, run.before, "deletion");
    if (before.length - removed === text.length) this.#deletion = run;
  }

  /** Says whether there was anything to keep of the file as it stood. Throws a Refusal. */
  replace(file: string, text: string, cause: Cause): boolean {
    this.#catchUp(file);
    const before = this.#text(file);
    if (text === before) return false;
    const worthKeeping = this.#worthKeeping(file, before);
    if (worthKeeping && !keep(this.#path(file), before, cause) && this.#seen.get(file) === before) {
      const advice = "Press Download, delete the text in the editor, and try again.";
      throw new Refusal(`${file} is unchanged: there is no room to keep the old one. ${advice}`);
    }
    this.#write(file, text);
    return worthKeeping;
  }

  #path(file: string): string {
    return `${this.lab}/${file}`;
  }

  #text(file: string): string {
    return this.texts.value[file] ?? "";
  }

  #show(file: string, text: string): void {
    this.#deletion = undefined;
    this.texts.value = { ...this.texts.value, [file]: text };
  }

  #worthKeeping(file: string, text: string): boolean {
    return text.trim() !== "" && text !== this.starters[file];
  }

  #keep(file: string, text: string, cause: Cause): boolean {
    const worthKeeping = this.#worthKeeping(file, text);
    if (worthKeeping) keep(this.#path(file), text, cause);
    return worthKeeping;
  }

  /** Returns what another tab has stored since this one last looked. */
  #news(file: string): string | null {
    const [before, stored] = [this.#seen.get(file), recall(this.#path(file))];
    this.#seen.set(file, stored);
    return stored === before || stored === this.#text(file) ? null : stored;
  }

  // Tabs take no lock, so each keeps what it overwrites, and what of its own is overwritten.

  #catchUp(file: string): void {
    const theirs = this.#news(file);
    if (theirs === null) return;
    if (this.#ours.delete(file)) this.#keep(file, this.#text(file), "tab");
    this.#show(file, theirs);
  }

  #write(file: string, text: string): void {
    const theirs = this.#news(file);
    this.#show(file, text);
    this.#ours.add(file);
    if (remember(this.#path(file), text, makeRoom)) {
      this.#seen.set(file, text);
      this.unsaved.delete(file);
      protect(`lab ${this.lab}`, REMINDER);
    } else this.unsaved.add(file);
    if (theirs !== null && this.#keep(file, theirs, "tab")) {
      notify(`Another tab had changed ${file}. What it wrote is under Versions.`, true);
    }
  }
}
