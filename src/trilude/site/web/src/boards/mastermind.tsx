// Mastermind's board: the rows, and the tray of colours or marks.

import { Check, Delete } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { BoardProps, Renderer } from ".";
import { preventFling } from "./gesture";
import { type BoardView, drag, type Line, Marks, Peg, range, scoreText, spell } from "./pegs";

const MOST_ROWS = 12;

function Row({ board, controls, number }: BoardProps<BoardView> & { number: number }) {
  const { label, pegs, score, role, note } = board.lines[number] as Line;
  const editing = role === "current" && board.cursor !== null;
  const hinted = !pegs.some(Boolean) && board.suggestion.length > 0;
  const hole = (color: number, place: number) => (
    <button
      key={place}
      type="button"
      class={place === board.cursor ? "hole cursor" : "hole"}
      data-place={`hole ${place}`}
      tabIndex={-1}
      aria-label={`Hole ${place + 1}: ${spell(board, [color])}${!color && board.suggestion[place] ? `, hint ${board.marks[board.suggestion[place] - 1]}` : ""}`}
      onClick={() =>
        controls?.click(`${color && place === board.cursor ? "erase" : "hole"} ${place}`)
      }
    >
      <Peg board={board} color={color || (board.suggestion[place] ?? 0)} faded={!color} />
    </button>
  );
  return (
    <li class={`line ${role}`} aria-hidden={role === "empty"}>
      <span class="number">{label}</span>
      {pegs.map((color, place) =>
        editing ? (
          hole(color, place)
        ) : (
          <span key={place} class="hole">
            <Peg board={board} color={color} />
          </span>
        ),
      )}
      {editing && (hinted || pegs.every(Boolean)) ? (
        <button
          type="button"
          class="send"
          tabIndex={-1}
          aria-label="Send the guess"
          onClick={() => controls?.click("send")}
        >
          <Check />
        </button>
      ) : role === "better" ? (
        <span class="marks" />
      ) : (
        <Marks pegs={board.pegs} score={score} />
      )}
      {note && <span class="note">{/^[\d,]+$/.test(note) ? `${note} left` : note}</span>}
      {board.interactive && role === "played" && (
        <button
          type="button"
          class="again"
          tabIndex={-1}
          aria-label={`${board.player_scores ? "Correct" : "Copy"} row ${label}`}
          onClick={() => controls?.click(`row ${number}`)}
        />
      )}
    </li>
  );
}

function Tray({ board, controls }: BoardProps<BoardView>) {
  const press = (action: string) => ({
    type: "button" as const,
    onClick: () => controls?.click(action),
  });
  return (
    <fieldset
      class="tray"
      disabled={!board.interactive}
      aria-label={board.player_scores ? "Marks" : "Colours"}
    >
      {board.player_scores ? (
        <>
          <button {...press("black")} class="button">
            <i class="mark black" /> Right place
          </button>
          <button {...press("white")} class="button">
            <i class="mark white" /> Other place
          </button>
        </>
      ) : (
        range(board.colors).map((n) => (
          <button
            {...press(`color ${n + 1}`)}
            key={n}
            data-place={`color ${n + 1}`}
            class={board.crossed.includes(n + 1) ? "color crossed" : "color"}
            aria-label={`Colour ${spell(board, [n + 1])}${board.crossed.includes(n + 1) ? ", crossed out" : ""}`}
            onContextMenu={(event) => {
              event.preventDefault();
              controls?.click(`cross ${n + 1}`);
            }}
          >
            <Peg board={board} color={n + 1} />
          </button>
        ))
      )}
      <button {...press("erase")} class="icon" aria-label="Erase a peg or a mark">
        <Delete />
      </button>
    </fieldset>
  );
}

function Board({ board, controls }: BoardProps<BoardView>) {
  const list = useRef<HTMLOListElement>(null);
  const { lines, pegs, focus, code } = board;
  useLayoutEffect(() => {
    const rows = list.current as HTMLOListElement;
    rows.scrollTop = (focus + 3) * (rows.scrollHeight / lines.length) - rows.clientHeight;
  }, [focus, lines.length]);
  const style = {
    "--pegs": pegs,
    "--mark-columns": Math.ceil(pegs / 2),
    "--all-rows": Math.min(lines.length, MOST_ROWS),
    "--used-rows": Math.min(lines.filter((line) => line.role !== "empty").length, MOST_ROWS),
    "--notes": Number(lines.some((line) => line.note)),
    "--key": Number(Boolean(controls)),
    "--trays":
      board.tray && board.interactive ? (board.colors > 7 && !board.player_scores ? 2 : 1) : 0,
  };
  return (
    <div
      class="mastermind-board"
      style={style}
      onTouchMove={(event) =>
        (event.target as Element).closest(".tray, .current") && preventFling(event)
      }
      onPointerDown={(event) => controls && board.cursor !== null && drag(event, controls)}
    >
      <div class="case">
        <div
          class="line secret"
          role="img"
          aria-label={code ? `The code: ${spell(board, code)}` : "The hidden code"}
        >
          <span class="number" />
          {range(pegs).map((place) => (
            <span key={place} class="hole">
              {code ? (
                <Peg board={board} color={code[place] ?? 0} />
              ) : (
                <span class="peg hidden">?</span>
              )}
            </span>
          ))}
        </div>
        <ol ref={list} aria-label="Guesses" tabIndex={lines.length > MOST_ROWS ? 0 : undefined}>
          {lines.map((_, number) => (
            <Row key={number} board={board} controls={controls} number={number} />
          ))}
        </ol>
        {controls && (
          <p class="key">
            <i class="mark black" /> right place <i class="mark white" /> other place
          </p>
        )}
      </div>
      {board.tray && board.interactive && <Tray board={board} controls={controls} />}
    </div>
  );
}

function narrate(board: BoardView): string[] {
  const { lines, focus, cursor, pegs, crossed } = board;
  const scored = lines.findLast((line) => line.score);
  const better = lines.find((line) => line.role === "better");
  const draft = lines[focus]?.pegs ?? [];
  return [
    scored?.score &&
      `Row ${scored.label}, ${spell(board, scored.pegs)}, scores ${scoreText(scored.score)}.`,
    better && `Better: ${spell(board, better.pegs)}.`,
    crossed.length > 0 && `Crossed out: ${spell(board, crossed)}.`,
    cursor !== null &&
      `${spell(board, draft)}. ${cursor < pegs ? `At hole ${cursor + 1}.` : "Ready to send."}`,
  ].filter((text) => typeof text === "string");
}

export const mastermind: Renderer<BoardView> = {
  Board,
  narrate,
  notes: (board) => board.notes,
  actions: ["erase", "black", "white"],
};
