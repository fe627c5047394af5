// What is under the editor: the grader's verdicts, or the student's own game.

import { CircleAlert, CircleCheck, CircleDashed, CircleX, Square } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Desk, Report } from "./desk";
import type { Spot } from "./Editor";

const LOOKS = {
  pass: [CircleCheck, "good"],
  partly: [CircleAlert, "warn"],
  "not marked": [CircleAlert, "warn"],
  "to do": [CircleDashed, "dim"],
  fail: [CircleX, "bad"],
} as const;

function Verdicts({ report, goTo }: { report: Report; goTo(spot: Spot): void }) {
  const verdicts = Object.entries(report.questions);
  // A fault that stops a whole file is every question's verdict, and is told only once.
  const fault = (message = "") => message.replace(/^\S+ \S+ /, "");
  return (
    <>
      <h2 class={report.passed ? "tone-good" : ""}>{report.total}</h2>
      <ul class="chips">
        {verdicts.map(([name, { state, file, line, ...verdict }]) => {
          const [Icon, tone] = LOOKS[state];
          return (
            <li key={name}>
              <button type="button" onClick={() => goTo({ file, line: line ?? 0 })}>
                <Icon class={`tone-${tone}`} aria-label={state} aria-hidden="false" role="img" />
                {name} {verdict.function}
              </button>
            </li>
          );
        })}
      </ul>
      {verdicts
        .filter(
          ([, { passed, message }], n) =>
            !passed && fault(message) !== fault(verdicts[n - 1]?.[1].message),
        )
        .toSorted(([, a], [, b]) => Number(a.unfinished) - Number(b.unfinished))
        .map(([name, { message, unfinished }]) => (
          <pre key={name} class={unfinished ? "tone-dim" : "failure"}>
            {message}
          </pre>
        ))}
      {report.warnings.map((text) => (
        <p key={text} class="tone-warn">
          {text}
        </p>
      ))}
    </>
  );
}

function Game({ desk, text, state }: { desk: Desk; text: string; state: string }) {
  const input = useRef<HTMLInputElement>(null);
  const cut = text.lastIndexOf("\n") + 1;
  useLayoutEffect(() => {
    if (!document.activeElement?.closest(".editor")) input.current?.focus({ preventScroll: true });
    const pane = input.current?.closest(".pane");
    pane?.scrollTo(0, pane.scrollHeight);
  }, [text, state]);
  return (
    <div class="terminal">
      <pre>{text.slice(0, cut)}</pre>
      <label>
        <pre>{text.slice(cut)}</pre>
        <input
          ref={input}
          aria-label="Your answer"
          autocapitalize="off"
          autocomplete="off"
          spellcheck={false}
          hidden={state === "over"}
          onKeyDown={({ key, currentTarget }) => {
            if (key !== "Enter" || state !== "asking") return;
            desk.type(currentTarget.value);
            currentTarget.value = "";
          }}
        />
      </label>
      {state === "over" && <p class="tone-dim">The program has ended.</p>}
    </div>
  );
}

export function Pane({ desk, goTo }: { desk: Desk; goTo(spot: Spot): void }) {
  const pane = desk.pane.value;
  const busy = pane.kind === "working" || (pane.kind === "game" && pane.state !== "over");
  return (
    <div class={`under ${pane.kind}`}>
      {busy && (
        <button type="button" class="button stop" onClick={() => desk.stop()}>
          <Square />
          Stop
        </button>
      )}
      <div class="pane" role="status" aria-atomic="false" tabIndex={0}>
        {pane.kind === "nothing" && <p class="tone-dim">Write a function, and then press Check.</p>}
        {pane.kind === "working" && <p class="tone-dim">Running your code…</p>}
        {pane.kind === "report" && <Verdicts report={pane.report} goTo={goTo} />}
        {pane.kind === "trouble" && <pre class="failure">{pane.text}</pre>}
        {pane.kind === "game" && <Game desk={desk} {...pane} />}
      </div>
    </div>
  );
}
