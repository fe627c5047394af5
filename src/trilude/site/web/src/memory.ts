// Small things that the page keeps by itself: the theme, and a student's work.

import { storageFailed } from "./notices";
import { siteName } from "./site";

export function recall(name: string): string | null {
  try {
    return localStorage.getItem(`${siteName} ${name}`);
  } catch {
    return null;
  }
}

/** Says whether the text was kept. While storage is full, `makeRoom` is asked to free some. */
export function remember(name: string, text: string, makeRoom = () => false): boolean {
  for (;;) {
    try {
      localStorage.setItem(`${siteName} ${name}`, text);
      return true;
    } catch (error) {
      const full = error instanceof DOMException && error.name === "QuotaExceededError";
      if (full && makeRoom()) continue;
      storageFailed(full);
      return false;
    }
  }
}

/** Lists the names that are remembered and begin so. */
export function names(start: string): string[] {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(`${siteName} ${start}`))
      .map((key) => key.slice(siteName.length + 1));
  } catch {
    return [];
  }
}

/** Takes away one of the `names`. */
export function forget(name: string): void {
  localStorage.removeItem(`${siteName} ${name}`);
}

/** Listens for another tab's `remember`. */
export function follow(name: string, listener: (text: string) => void): void {
  addEventListener("storage", ({ key, newValue }) => {
    if (key === `${siteName} ${name}` && newValue !== null) listener(newValue);
  });
}
