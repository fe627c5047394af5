// What takes long to make and can be made again: the inflated parts, Python's memory after its
// start, and the solver's tables. It is kept in IndexedDB for one build of the site. If that fails,
// it is only made again.

import { type IDBPDatabase, openDB } from "idb";

const STORE = "made";

export class Cache {
  readonly #database: Promise<IDBPDatabase | undefined>;
  readonly #prefix: string;

  constructor(site: string, build: string) {
    // Python looks at the browser's features as it starts, so a new browser starts it afresh.
    this.#prefix = `${build} ${navigator.userAgent} `;
    const open = async () =>
      openDB(`${site} cache`, 1, { upgrade: (db) => db.createObjectStore(STORE) });
    this.#database = open().catch(() => undefined);
  }

  /** Returns the entries whose names begin like this. */
  async read(start: string): Promise<Map<string, Blob>> {
    try {
      const { store } = ((await this.#database) as IDBPDatabase).transaction(STORE);
      const range = IDBKeyRange.bound(this.#prefix + start, `${this.#prefix}${start}\uffff`);
      const [keys, values] = await Promise.all([store.getAllKeys(range), store.getAll(range)]);
      return new Map(keys.map((key, n) => [String(key).slice(this.#prefix.length), values[n]]));
    } catch {
      return new Map();
    }
  }

  /** Keeps an entry, and drops those of other builds. */
  async write(name: string, value: Blob): Promise<void> {
    try {
      const database = (await this.#database) as IDBPDatabase;
      await database.delete(STORE, IDBKeyRange.upperBound(this.#prefix));
      await database.delete(STORE, IDBKeyRange.lowerBound(`${this.#prefix}\uffff`));
      await database.put(STORE, value, this.#prefix + name);
    } catch {}
  }

  /** Gives the room back, as when the saves need it, and says whether it had taken any. */
  async clear(): Promise<boolean> {
    try {
      const database = (await this.#database) as IDBPDatabase;
      const entries = await database.count(STORE);
      await database.clear(STORE);
      return entries > 0;
    } catch {
      return false;
    }
  }
}
