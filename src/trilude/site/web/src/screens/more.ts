// A phone shows no scroll bar, so a box that is cut short has to say so itself.

import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";

/** This much that is out of sight is only the space under a line. */
const SLACK_PX = 4;

/** Gives a box that scrolls `data-more`, while it has more below. */
export function useMore(ref: RefObject<HTMLElement | null>): void {
  useLayoutEffect(() => {
    const box = ref.current;
    if (!box) return;
    const mark = () => {
      const below = box.scrollHeight - box.clientHeight - box.scrollTop;
      box.toggleAttribute("data-more", below > SLACK_PX);
    };
    const observer = new ResizeObserver(mark);
    for (const part of [box, ...box.children]) observer.observe(part);
    box.addEventListener("scroll", mark);
    return () => {
      observer.disconnect();
      box.removeEventListener("scroll", mark);
    };
  });
}
