// Games that leave and enter the site: as links, as records, and as a whole history.

import { signal } from "@preact/signals";
import { Download, Film, Link, Upload } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { copy, download, type Parcel, read } from "../files";
import { mainPlayer, protectSaves } from "../navigation";
import { complain, notify } from "../notices";

const call = <T,>(name: string, ...values: unknown[]) =>
  mainPlayer().python.call<T>(name, ...values);

const save = (name: string) => call<Parcel>(name).then(download, complain);

function copyLink(whole: boolean): void {
  const done = whole ? "Copied a link to this game, move for move." : "Copied a link to this deal.";
  call<string>("link", whole).then(
    (to) => copy(new URL(`#${to}`, location.href).href, done),
    complain,
  );
}

/** What an import is doing, and how much of that is done. */
const importing = signal<[doing: string, done: number | null] | null>(null);

async function importFiles(files: File[]): Promise<void> {
  mainPlayer().python.on.progress = (progress: typeof importing.value) => {
    importing.value = progress;
  };
  for (const file of files) {
    importing.value = [`Reading ${file.name}`, null];
    try {
      const { name, base64 } = await read(file);
      notify(await call<string>("import_file", name, base64));
      protectSaves();
    } catch (error) {
      complain(error);
    }
  }
  importing.value = null;
}

export function FileButton(props: { onFiles(files: File[]): void; children: ComponentChildren }) {
  return (
    <label class="button quiet">
      <Upload />
      {props.children}
      <input
        class="unseen"
        type="file"
        multiple
        onChange={({ currentTarget: input }) => {
          props.onFiles([...(input.files ?? [])]);
          input.value = "";
        }}
      />
    </label>
  );
}

/** For the game that is shown. */
export function Sharing() {
  return (
    <div class="sharing row">
      <button type="button" class="button quiet" onClick={() => copyLink(false)}>
        <Link />
        Share deal
      </button>
      <button type="button" class="button quiet" onClick={() => copyLink(true)}>
        <Film />
        Share game
      </button>
      <button type="button" class="button quiet" onClick={() => save("export_record")}>
        <Download />
        Export
      </button>
    </div>
  );
}

/** For the history. */
export function Transfer() {
  if (importing.value) {
    const [doing, done] = importing.value;
    return (
      <div class="loading">
        <progress
          aria-label={doing}
          {...(done === null ? {} : { value: done })}
          key={done === null}
        />
        <small>{doing}… Keep this tab open.</small>
      </div>
    );
  }
  return (
    <div class="sharing row">
      <FileButton onFiles={importFiles}>Import games</FileButton>
      <button type="button" class="button quiet" onClick={() => save("export_history")}>
        <Download />
        Export history
      </button>
    </div>
  );
}
