// A phone's keyboard covers the page without making it smaller. Only `visualViewport` tells of it.

import { useLayoutEffect, useRef } from "preact/hooks";

/** Gives an element `--covered-top` and `--covered-bottom`: how much of the page is out of sight. */
export function useSight() {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const done = new AbortController();
    const measure = () => {
      if (!visualViewport) return;
      const { height, offsetTop, scale } = visualViewport;
      const covered = Math.max(0, document.documentElement.clientHeight - height * scale);
      const top = Math.min(offsetTop, covered); // the rest is a zoomed page, moved by a finger
      box.current?.style.setProperty("--covered-top", `${top}px`);
      box.current?.style.setProperty("--covered-bottom", `${covered - top}px`);
    };
    for (const kind of ["resize", "scroll"]) visualViewport?.addEventListener(kind, measure, done);
    measure();
    return () => done.abort();
  }, []);
  return box;
}
