// A worker that runs Trilude's Python. It fetches nothing: the page hands it all that it needs.

import { type Lockfile, loadPyodide, type PyodideAPI, version } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import { KeptFolder } from "./folder";
import type { FromWorker, Outcome, Role, ToWorker } from "./protocol";

type Call = (name: string, values: unknown[]) => Promise<void>;

const HOME = "/home/trilude";
const SIGALRM = 14;
const PULSE_MS = 50;
/** The memory that a student's code may take, as on the desktop. */
const MOST_BYTES = 512 * 2 ** 20;
const PAGE_BYTES = 2 ** 16;

const send = (message: FromWorker) => postMessage(message);
const tell = (name: string, value: unknown) => send({ kind: "event", name, value });
let hearLine: (line: string | null) => void = () => {};

async function boot(parts: Record<string, Blob>): Promise<PyodideAPI> {
  const { pyodide, stdlib, ...others } = parts;
  // Pyodide asks for its two large files by address, so they are served to it from here.
  globalThis.fetch = async (address) => {
    const part = String(address).endsWith(".wasm") ? pyodide : stdlib;
    return new Response(part, { headers: { "Content-Type": "application/wasm" } });
  };
  return loadPyodide({
    createPyodideModule,
    indexURL: `${location.origin}/`,
    lockFileContents: { info: { ...info, version } as Lockfile["info"], packages: {} },
    jsglobals: {},
    async fsInit(files) {
      for (const [name, blob] of Object.entries(others)) {
        files.writeFile(`/lib/${name}`, new Uint8Array(await blob.arrayBuffer()));
      }
    },
    env: {
      TRILUDE_HOME: HOME,
      TRILUDE_CACHE: "/home/cache",
      PYTHONPATH: "/lib/trilude",
      PYTHONHASHSEED: "0", // as in the desktop's grader
    },
  });
}

/** Puts the saves, and every way of reaching them, out of the reach of a student's code. */
function isolate(): void {
  for (let scope = globalThis; scope; scope = Object.getPrototypeOf(scope)) {
    for (const name of ["indexedDB", "caches", "navigator", "Worker", "fetch"]) {
      Reflect.deleteProperty(scope, name);
    }
  }
}

/** Sends Python a signal at intervals. It polls this buffer as it runs, so no thread is needed. */
function pulse(python: PyodideAPI): void {
  let due = 0;
  const buffer = {
    get 0() {
      if (Date.now() < due) return 0;
      due = Date.now() + PULSE_MS;
      return SIGALRM;
    },
    set 0(_) {},
  };
  python.setInterruptBuffer(buffer as unknown as Int32Array);
}

/** Makes Python raise MemoryError long before the browser would close the tab. */
function limitMemory(): void {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (this: WebAssembly.Memory, pages: number) {
    if (this.buffer.byteLength + pages * PAGE_BYTES > MOST_BYTES) throw new RangeError();
    return grow.call(this, pages);
  };
}

function endsGame(outcome: Outcome): boolean {
  return "value" in outcome && (outcome.value as { ended?: boolean } | null)?.ended === true;
}

async function start(role: Role, site: string, parts: Record<string, Blob>): Promise<Call> {
  const python = await boot(parts);
  const serve = python.pyimport("trilude.site.page.service").connect(
    role,
    (name: string, json: string) => tell(name, JSON.parse(json)),
    () => new Promise((resolve) => (hearLine = resolve)),
  );
  const canWait = role === "lab" && "Suspending" in WebAssembly;
  const run = async (name: string, values: unknown[]): Promise<Outcome> => {
    const json = JSON.stringify(values);
    return JSON.parse(canWait ? await serve.callPromising(name, json) : serve(name, json));
  };
  const answer = (outcome: Outcome) => send({ kind: "answer", ...outcome });
  if (role === "playing") {
    const saves = new KeptFolder(python.FS, HOME, site, (full) => tell("unsaved", full));
    return (name, values) => saves.use(() => run(name, values), answer, endsGame);
  }
  isolate();
  if (role === "lab") {
    pulse(python);
    limitMemory();
  }
  return (name, values) => run(name, values).then(answer);
}

let ready: Promise<Call>;
let queue: Promise<unknown> = Promise.resolve();

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if (data.kind === "start") ready = start(data.role, data.site, data.parts);
  else if (data.kind === "typed") hearLine(data.line);
  else {
    queue = queue
      .then(async () => (await ready)(data.name, data.values))
      .catch((error) => send({ kind: "answer", failure: String(error) }));
  }
};
