// What a program has printed, and the line in which it is answered.

import { ArrowDown, ArrowUp, CornerDownLeft } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Conversation } from "./conversation";

export function Terminal(props: { conversation: Conversation; entered: string[] }) {
  const { conversation, entered } = props;
  const [text, ahead, ending] = [
    conversation.text.value,
    conversation.ahead.value,
    conversation.ending.value,
  ];
  const box = useRef<HTMLDivElement>(null);
  const input = useRef<HTMLTextAreaElement>(null);
  const [line, setLine] = useState("");
  /** How far back in `entered` the line is from, and what was being typed before that. */
  const recalled = useRef({ back: 0, draft: "" }).current;
  const cut = text.lastIndexOf("\n") + 1;

  const scrollDown = () => {
    const pane = box.current?.closest(".pane");
    pane?.scrollTo(0, pane.scrollHeight);
  };
  useLayoutEffect(() => {
    if (!document.activeElement?.closest(".editor")) input.current?.focus({ preventScroll: true });
  }, [conversation]);
  useLayoutEffect(scrollDown, [text, ahead, ending, line]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(scrollDown);
    observer.observe(box.current?.closest(".pane") as Element);
    return () => observer.disconnect();
  }, []);

  const show = (shown: string) => {
    (input.current as HTMLTextAreaElement).value = shown; // now, since the next key may beat a render
    setLine(shown);
  };
  const enter = () => {
    const value = input.current?.value ?? "";
    if (value.trim() && value !== entered.at(-1)) entered.push(value);
    recalled.back = 0;
    conversation.enter(value);
    show("");
  };
  const recall = (step: number) => {
    const back = recalled.back + step;
    if (back < 0 || back > entered.length) return;
    if (!recalled.back) recalled.draft = input.current?.value ?? "";
    recalled.back = back;
    show(back ? (entered.at(-back) ?? "") : recalled.draft);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const { value, selectionStart, selectionEnd } = input.current as HTMLTextAreaElement;
    const untouched = recalled.back > 0 && value === entered.at(-recalled.back);
    const leaves = (rest: string) => untouched || !rest.includes("\n");
    if (event.isComposing || event.shiftKey) return;
    if (event.key === "Enter") enter();
    else if (event.key === "ArrowUp" && leaves(value.slice(0, selectionStart))) recall(1);
    else if (event.key === "ArrowDown" && leaves(value.slice(selectionEnd))) recall(-1);
    else return;
    event.preventDefault();
  };
  const buttons = [
    ["Earlier line", ArrowUp, () => recall(1)],
    ["Later line", ArrowDown, () => recall(-1)],
    ["Enter", CornerDownLeft, enter],
  ] as const;

  return (
    <div ref={box} class="terminal">
      <pre>{text.slice(0, cut)}</pre>
      <label>
        <pre>{text.slice(cut)}</pre>
        {ahead.length > 0 && <pre class="ahead tone-dim">{ahead.join("\n")}</pre>}
        <textarea
          ref={input}
          aria-label="Your answer"
          rows={line.split("\n").length}
          enterkeyhint="send"
          autocapitalize="off"
          autocomplete="off"
          autoCorrect="off"
          spellcheck={false}
          hidden={ending !== ""}
          onInput={({ currentTarget }) => setLine(currentTarget.value)}
          onKeyDown={onKeyDown}
        />
      </label>
      {ending ? (
        <pre class="tone-dim">{ending}</pre>
      ) : (
        <div class="line-keys">
          {buttons.map(([name, Icon, action]) => (
            <button
              key={name}
              type="button"
              class="icon"
              aria-label={name}
              onMouseDown={(event) => event.preventDefault()} // so that the keyboard stays
              onClick={action}
            >
              <Icon />
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
