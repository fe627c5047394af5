// The messages between the page and a worker that runs Python.

/** The module of `trilude.site.page` that a worker serves. */
export type Role = "playing" | "searching" | "lab";

export type Start = { role: Role; site: string; build: string; parts: Record<string, Blob> };
/** `at` is the page's time, in milliseconds, of the event that the call reports. */
export type Call = { name: string; values: unknown[]; at?: number };

export type ToWorker =
  ({ kind: "start" } & Start) | ({ kind: "call" } & Call) | { kind: "typed"; line: string | null };

/** A call's outcome. `refusal` is a sentence for the player, and `failure` a fault of ours. */
export type Outcome = { value?: unknown; refusal?: string; failure?: string };

/** Calls are answered in the order in which they were made. An event may come at any time. */
export type FromWorker =
  ({ kind: "answer" } & Outcome) | { kind: "event"; name: string; value: unknown };
