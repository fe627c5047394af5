// The button that offers back the earlier versions of a student's files.

import { History, X } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Desk } from "./desk";
import type { Cause } from "./versions";

const CAUSES: Record<Cause, string> = {
  reset: "before a reset",
  upload: "before an upload",
  restore: "before a restore",
  deletion: "before a large deletion",
  tab: "before another tab changed it",
};
const WHEN = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

interface Props {
  desk: Desk;
  onRestore(file: string): void;
}

function Versions({ desk, onRestore, onClose }: Props & { onClose(): void }) {
  const box = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => box.current?.showModal(), []);
  const versions = Object.keys(desk.work.texts.value)
    .flatMap((file) => desk.work.versions(file).map((version) => ({ file, ...version })))
    .sort((a, b) => b.time - a.time);
  const restore = (file: string, text: string) => {
    desk.restore(file, text);
    onRestore(file);
    box.current?.close();
  };
  return (
    <dialog ref={box} class="versions" aria-labelledby="versions-title" onClose={onClose}>
      <header>
        <h2 id="versions-title">Earlier versions</h2>
        <button type="button" class="icon" aria-label="Close" onClick={() => box.current?.close()}>
          <X />
        </button>
      </header>
      {versions.length === 0 && (
        <p class="tone-dim">
          There are none yet. A file is kept here before a reset, an upload or a large deletion.
        </p>
      )}
      {versions.map(({ name, file, time, cause, text }) => (
        <div key={name} class="version">
          <details>
            <summary>
              {`${file}, ${CAUSES[cause]}`}
              <small class="tone-dim">{WHEN.format(time)}</small>
            </summary>
            <pre>{text}</pre>
          </details>
          <button type="button" class="button" onClick={() => restore(file, text)}>
            Restore
          </button>
        </div>
      ))}
    </dialog>
  );
}

export function VersionsButton(props: Props) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="button quiet" onClick={() => setOpen(true)}>
        <History />
        <span>Versions</span>
      </button>
      {open && <Versions {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
