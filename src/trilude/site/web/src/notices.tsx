// Sentences that show for a while in front of whatever screen is open.

import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Ended, Refusal } from "./python";

const GLANCE_MS = 5000;
/** A notice that is younger than this has not been read, and may be about the next screen. */
const FRESH_MS = 1500;
/** Parts with no buttons. Notices lie over the first that is shown, so they move nothing. */
const BEDS = ["dialog[open] > h2", ".reading > .stage", ".status", ".handout", ".editor", "hgroup"];
const MARGIN_PX = 4;

interface Notice {
  text: string;
  lasting: boolean;
  came: number;
}

const notices = signal<Notice[]>([]);
let toldOfStorage = false;

function dismiss(which: (notice: Notice) => boolean): void {
  notices.value = notices.peek().filter((notice) => !which(notice));
}

/** Shows a sentence. A lasting one is given the time that trouble needs to be read. */
export function notify(text: string, lasting = false): void {
  const notice = { text, lasting, came: performance.now() };
  dismiss((other) => other.text === text);
  notices.value = [...notices.value.slice(-2), notice];
  setTimeout(() => dismiss((other) => other === notice), lasting ? 4 * GLANCE_MS : GLANCE_MS);
}

/** Tells that the user has moved on to another screen. */
export function leaveNotices(): void {
  dismiss(({ came }) => performance.now() - came > FRESH_MS);
}

export function complain(error: unknown): void {
  if (error instanceof Ended) return;
  if (!(error instanceof Refusal)) console.error(error);
  const fault = "Something went wrong in Trilude. What was saved is safe: load the page again.";
  notify(error instanceof Refusal ? error.message : fault, true);
}

/** Says, once in a visit, that nothing can be kept. */
export function storageFailed(full: boolean): void {
  if (toldOfStorage) return;
  toldOfStorage = true;
  const cause = full ? "This browser's storage is full" : "This browser refuses storage";
  notify(`${cause}, so nothing is being saved. You can go on, and download what you want.`, true);
}

/** Lays the notices at the foot of their bed, and a little past it if it is too low for them. */
function lay(box: HTMLElement): void {
  const bed =
    BEDS.flatMap((selector) => [...document.querySelectorAll(selector)])
      .map((part) => part.getBoundingClientRect())
      .find(({ width }) => width > 0) ?? new DOMRect(MARGIN_PX, 0, innerWidth - 2 * MARGIN_PX, 0);
  box.style.left = `${bed.left}px`;
  box.style.width = `${bed.width}px`;
  const spare = bed.height - box.offsetHeight;
  box.style.top = `${Math.max(MARGIN_PX, bed.top + spare + (spare < 0 ? MARGIN_PX : 0))}px`;
}

export function Notices() {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    let frame = 0;
    const follow = () => {
      lay(box.current as HTMLElement);
      frame = requestAnimationFrame(follow);
    };
    if (notices.value.length) follow();
    return () => cancelAnimationFrame(frame);
  });
  return (
    <div ref={box} class="notices" aria-live="assertive">
      {notices.value.map(({ text, lasting }) => (
        <div key={text} class={lasting ? "notice trouble" : "notice"} role="alert">
          <p>{text}</p>
          <button
            type="button"
            class="icon"
            aria-label="Dismiss"
            onClick={() => dismiss((notice) => notice.text === text)}
          >
            <X />
          </button>
        </div>
      ))}
    </div>
  );
}
