// Following one finger, or the mouse, from where it comes down until it lifts.

/** How far the pointer has come, and the event that says so. */
type Listener = (across: number, down: number, event: PointerEvent) => void;

/** Further than this, in pixels, a touch is a drag and no longer a tap. */
export const TAP_SLOP = 10;

export function track(start: PointerEvent, on: { move?: Listener; lift?: Listener; end?(): void }) {
  if (start.button !== 0) return;
  const done = new AbortController();
  const listen = (kind: "pointermove" | "pointerup" | "pointercancel", listener?: Listener) => {
    const hear = (event: PointerEvent) => {
      if (event.pointerId !== start.pointerId) return;
      listener?.(event.clientX - start.clientX, event.clientY - start.clientY, event);
      if (kind === "pointermove") return;
      done.abort();
      on.end?.();
    };
    addEventListener(kind, hear, done);
  };
  listen("pointermove", on.move);
  listen("pointerup", on.lift);
  listen("pointercancel");
}

/** Keeps Chrome from taking a fast drag for a fling, after which it would ignore the next tap. */
export function preventFling(event: TouchEvent): void {
  if (event.cancelable) event.preventDefault();
}
