// The buttons of Pyturis, in a group for each thumb.

import {
  ArrowDown,
  ArrowDownToLine,
  ArrowLeft,
  ArrowRight,
  RefreshCw,
  RotateCcw,
  RotateCw,
} from "lucide-preact";
import type { Controls } from "../view";
import { track } from "./gesture";

const THUMBS = {
  left: [
    ["left", "Move left", ArrowLeft],
    ["right", "Move right", ArrowRight],
    ["down", "Soft drop", ArrowDown],
  ],
  right: [
    ["drop", "Hard drop", ArrowDownToLine],
    ["flip", "Half turn", RefreshCw],
    ["ccw", "Turn anticlockwise", RotateCcw],
    ["cw", "Turn clockwise", RotateCw],
  ],
} as const;

export function Thumbs({ controls }: { controls: Controls }) {
  return (
    <div class="pad">
      {Object.entries(THUMBS).map(([hand, buttons]) => (
        <div key={hand} class={`thumbs ${hand}`}>
          {buttons.map(([action, label, Icon]) => (
            <button
              key={action}
              type="button"
              class="thumb"
              aria-label={label}
              onPointerDown={(event) => {
                if (event.button !== 0) return;
                controls.hold(action, true);
                track(event, { end: () => controls.hold(action, false) });
              }}
              // A click that no pointer made comes from the keyboard or a screen reader.
              onClick={(event) => event.detail === 0 && controls.click(action)}
              onContextMenu={(event) => event.preventDefault()}
            >
              <Icon />
            </button>
          ))}
        </div>
      ))}
    </div>
  );
}
