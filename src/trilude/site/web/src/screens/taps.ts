// Keeping the second half of a double tap, or double click, off whatever the first half brought up.
//
// A tap soon after another and near it counts only if its control was already there, in the same
// scene, when the first one came. So the same button twice, or its neighbour, is never slowed.
// Python drops the clicks that reach it after their scene has passed, which covers a late answer.
// A screen that comes unasked, as a game's end does, takes no tap anywhere for a moment.

const NEAR_PX = 32;
/** How long after a tap another may be its second half, as in Windows. */
const DOUBLE_MS = 500;
/** How long a scene that came late must have been in sight. */
const SEEN_MS = 300;
/** How long a player takes to see that the game is over, and stop. */
const STARTLED_MS = 800;
/** Taps this close together are still meant for the game. */
const RHYTHM_MS = 400;
/** A control moves this much as it is hovered over or pressed. */
const WOBBLE_PX = 4;
/** A board that takes gestures is one control, however its pieces move. */
const SURFACES = "[data-surface]";
const CONTROLS = `button, a, label, summary, input, ${SURFACES}`;

type Point = [x: number, y: number];

let last: { at: Point; time: number; places: Map<Element, Point> } | undefined;
let sceneBegan = 0;
/** Whether the present touch is not to count as a click. */
let spent = false;
/** Whether the player last used a pointer, and not a key. */
let tapping = false;
/** How many timers keep taps off the page. */
let shields = 0;

const apart = ([x, y]: Point, [toX, toY]: Point) => Math.hypot(toX - x, toY - y);

function middle(control: Element): Point {
  const { x, y, width, height } = control.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** Tells that the controls have a new meaning, even those that look the same. */
export function beginScene(): void {
  last?.places.clear();
  sceneBegan = performance.now();
}

/** Keeps the click that ends the present touch, a drag for one, from counting as a tap. */
export function swallowClick(): void {
  spent = true;
}

function shield(ms: number): void {
  const count = (change: number) => {
    shields += change;
    document.body.classList.toggle("shielded", shields > 0);
  };
  count(1);
  setTimeout(() => count(-1), ms);
}

/** Tells that other controls have come under the player's fingers without being asked for. */
export function interrupt(): void {
  if (tapping) shield(STARTLED_MS);
}

function isSecondHalf({ target, clientX, clientY, timeStamp }: PointerEvent): boolean {
  const control = (target as Element).closest(SURFACES) ?? (target as Element).closest(CONTROLS);
  if (!last || !control || apart(last.at, [clientX, clientY]) > NEAR_PX) return false;
  if (timeStamp > Math.max(last.time + DOUBLE_MS, sceneBegan + SEEN_MS)) return false;
  const place = last.places.get(control);
  return !place || apart(place, middle(control)) > WOBBLE_PX;
}

function down(event: PointerEvent): void {
  tapping = true;
  if (shields) shield(RHYTHM_MS);
  spent = shields > 0 || isSecondHalf(event);
  if (spent) {
    event.stopPropagation();
    return;
  }
  const controls = [...document.querySelectorAll(CONTROLS)];
  const places = new Map(controls.map((control) => [control, middle(control)]));
  last = { at: [event.clientX, event.clientY], time: event.timeStamp, places };
}

function click(event: MouseEvent): void {
  // A click that no pointer made comes from the keyboard or a screen reader.
  if (!spent || event.detail === 0) return;
  spent = false;
  event.preventDefault();
  event.stopImmediatePropagation();
}

function key(): void {
  spent = false;
  tapping = false;
}

/** A slider acts without a click. */
function slide(event: Event): void {
  if (spent && (event.target as Element).matches("[type=range]")) event.stopPropagation();
}

for (const kind of ["input", "pointerup"]) addEventListener(kind, slide, { capture: true });
addEventListener("keydown", key, { capture: true });
addEventListener("pointerdown", down, { capture: true });
addEventListener("click", click, { capture: true });
