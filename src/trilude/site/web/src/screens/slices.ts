import { type ReadonlySignal, useComputed } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { View } from "../view";

/** Returns a part of the view. The component is drawn again only when that part changes. */
export function useSlice<T>(view: ReadonlySignal<View | null>, pick: (view: View) => T): T {
  const json = useComputed(() => JSON.stringify(pick(view.value as View))).value;
  return useMemo(() => JSON.parse(json), [json]);
}
