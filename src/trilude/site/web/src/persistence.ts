// A browser may clear a site's storage when its disk is short, unless it has agreed to persist it.

import { recall, remember } from "./memory";
import { notify } from "./notices";

const WEEK_MS = 7 * 24 * 60 * 60 * 1000;
/** Firefox puts the question to the user, who may never answer. */
const PATIENCE_MS = 30_000;

const seen = new Set<string>();

function persist(): Promise<boolean> {
  return new Promise<boolean>((resolve, reject) => {
    setTimeout(reject, PATIENCE_MS);
    navigator.storage.persist().then(resolve, reject); // plain HTTP has no `storage`
  }).catch(() => false);
}

/**
 * Asks the browser to keep the site's storage, and shows the reminder if it will not. Call it
 * whenever there is more to lose: for each `subject`, it acts at most once a week.
 */
export async function protect(subject: string, reminder: string): Promise<void> {
  if (seen.has(subject)) return;
  seen.add(subject);
  const name = `asked to persist ${subject}`;
  if (Math.abs(Date.now() - Number(recall(name))) < WEEK_MS) return;
  if (remember(name, String(Date.now())) && !(await persist())) notify(reminder, true);
}
