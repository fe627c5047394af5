import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Notices } from "../notices";
import type { Controls, Dialog as Value } from "../view";
import { Buttons, Legend } from "./Buttons";
import { useMore } from "./more";

/** A modal box. Python closes it, so Esc and the buttons only tell Python. */
export function Dialog(props: { dialog: Value; controls: Controls; children: ComponentChildren }) {
  const { title, paragraphs, buttons } = props.dialog;
  const box = useRef<HTMLDialogElement>(null);
  const words = useRef<HTMLDivElement>(null);
  useMore(words);
  useLayoutEffect(() => {
    const opened = box.current;
    opened?.showModal();
    opened?.focus();
    return () => opened?.close();
  }, []);
  return (
    <dialog
      ref={box}
      class={paragraphs.length ? "wide" : ""}
      tabIndex={-1}
      aria-labelledby="dialog-title"
      onCancel={(event) => {
        event.preventDefault(); // a phone's Back arrives here
        props.controls.click("pause");
      }}
    >
      <h2 id="dialog-title">{title}</h2>
      {paragraphs.length > 0 && (
        <div ref={words} class="text" tabIndex={0}>
          {paragraphs.map((text) => (
            <p key={text}>{text}</p>
          ))}
          <Legend buttons={buttons} />
        </div>
      )}
      <Buttons class="choices" buttons={buttons} controls={props.controls} />
      {props.children}
      <Notices />
    </dialog>
  );
}
