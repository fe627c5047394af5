// A folder of Python's file system that is kept in IndexedDB and shared by the site's tabs.
//
// Each call to Python runs under a lock. Before it, the folder is read again if another tab has
// written since. After it, what changed is written in one transaction. Files are stored in blocks,
// so that a move costs a few small writes however long the history is.

import { type IDBPDatabase, openDB } from "idb";
import type { PyodideAPI } from "pyodide";

const BLOCK = 32 * 1024;
const STORE = "blocks";
/** The key of a random value that changes with every write. A block's key is [path, offset]. */
const STAMP = "stamp";

export class KeptFolder {
  #database: Promise<IDBPDatabase> | undefined;
  #stamp: unknown;
  #kept = new Map<string, Uint8Array>();

  constructor(
    private readonly files: PyodideAPI["FS"],
    private readonly root: string,
    private readonly name: string,
    private readonly complain: (full: boolean) => void,
  ) {
    files.mkdirTree(root);
  }

  /**
   * Runs `work`, and gives its result to `answer` as soon as the write is on its way. A result
   * that `mustLast` is held back until the write is on the disk.
   */
  async use<T>(
    work: () => Promise<T>,
    answer: (result: T) => void,
    mustLast: (result: T) => boolean,
  ): Promise<void> {
    let began = false;
    const turn = async () => {
      began = true;
      const database = await this.#refresh().catch(this.#fail);
      const result = await work();
      const durability = mustLast(result) ? "strict" : "default";
      const written = database && this.#write(database, durability).catch(this.#fail);
      if (durability === "strict") await written;
      answer(result);
      await written;
    };
    try {
      await navigator.locks.request(this.name, turn);
    } catch (error) {
      if (began) throw error;
      await turn(); // there are no locks over plain HTTP, or where storage is refused
    }
  }

  #fail = (error: unknown): undefined => {
    this.#database = undefined;
    this.complain(error instanceof DOMException && error.name === "QuotaExceededError");
  };

  async #refresh(): Promise<IDBPDatabase> {
    this.#database ??= openDB(this.name, 1, { upgrade: (db) => db.createObjectStore(STORE) });
    const database = await this.#database;
    const { store } = database.transaction(STORE);
    const stamp = await store.get(STAMP);
    if (stamp === this.#stamp) return database;
    const blocks = IDBKeyRange.lowerBound([]); // arrays sort after strings
    const [keys, values] = await Promise.all([store.getAllKeys(blocks), store.getAll(blocks)]);
    for (const path of this.#paths()) this.files.unlink(path);
    keys.forEach((key, number) => {
      const [path, offset] = key as [string, number];
      this.files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      const file = this.files.open(path, "a");
      this.files.write(file, values[number], 0, values[number].length, offset);
      this.files.close(file);
    });
    this.#kept = new Map(this.#paths().map((path) => [path, this.#take(path)]));
    this.#stamp = stamp;
    return database;
  }

  async #write(database: IDBPDatabase, durability: "strict" | "default"): Promise<void> {
    const paths = this.#paths();
    const touched = paths.filter((path) => Number(this.files.stat(path).mtime) !== 0);
    const gone = [...this.#kept.keys()].filter((path) => !paths.includes(path));
    if (touched.length + gone.length === 0) return;
    const contents = new Map(touched.map((path) => [path, this.#take(path)]));
    const { store, done } = database.transaction(STORE, "readwrite", { durability });
    const from = (path: string, offset: number) => IDBKeyRange.bound([path, offset], [path, []]);
    const stamp = Math.random();
    const writes = [done, store.put(stamp, STAMP), ...gone.map((p) => store.delete(from(p, 0)))];
    for (const [path, bytes] of contents) {
      writes.push(store.delete(from(path, bytes.length)));
      for (let offset = 0; offset < bytes.length; offset += BLOCK) {
        const block = bytes.slice(offset, offset + BLOCK);
        const old = this.#kept.get(path)?.subarray(offset, offset + BLOCK);
        if (!old || indexedDB.cmp(block, old as BufferSource)) {
          writes.push(store.put(block, [path, offset]));
        }
      }
    }
    store.transaction.commit(); // so that it completes even if the tab now closes
    // If this fails, `#kept` stays as it was, and the file's next write makes up for it.
    await Promise.all(writes);
    for (const path of gone) this.#kept.delete(path);
    for (const [path, bytes] of contents) this.#kept.set(path, bytes);
    this.#stamp = stamp;
  }

  /** Reads a file, and zeroes its time, so that any other time means that it has changed. */
  #take(path: string): Uint8Array {
    this.files.utime(path, 0, 0);
    return this.files.readFile(path);
  }

  #paths(folder = this.root): string[] {
    return this.files
      .readdir(folder)
      .filter((name: string) => !name.startsWith("."))
      .map((name: string) => `${folder}/${name}`)
      .flatMap((path: string) =>
        this.files.isDir(this.files.stat(path).mode) ? this.#paths(path) : [path],
      );
  }
}
