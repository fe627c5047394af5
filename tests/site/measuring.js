// Returns what is wrong with the layout of the screen that is shown, as sentences.
(finger) => {
  const faults = [];
  const root = document.querySelector("dialog[open]") ?? document.querySelector("main");
  const all = (selector) => [...root.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const box = (element) => element.getBoundingClientRect();
  const name = (element) => element.ariaLabel || `${element.className} "${element.innerText?.slice(0, 20)}"`;
  const atLeast = (element, width, height) => {
    const { offsetWidth: wide, offsetHeight: high } = element;
    if (wide < width || high < height) faults.push(`${name(element)} is only ${wide}x${high}`);
  };
  const page = document.documentElement;
  if (page.scrollWidth > innerWidth) faults.push("the page sticks out sideways");

  if (!root.matches(".home")) {
    if (page.scrollHeight > innerHeight) faults.push("the page sticks out below");
    const parts = all(".case, .tray, .sliding-board, .well, .side, .thumbs, .sheet, .text, .panel > *, dialog > .buttons");
    for (const [number, part] of parts.entries()) {
      const a = box(part);
      if (a.left < -1 || a.top < -1 || a.right > innerWidth + 1 || a.bottom > innerHeight + 1)
        faults.push(`${name(part)} is off the screen`);
      for (const other of parts.slice(number + 1)) {
        const b = box(other);
        const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
        if (across > 1 && down > 1) faults.push(`${name(part)} overlaps ${name(other)}`);
      }
    }
    const playing = root.matches(".live.kind-play:not(.welcome)");
    for (const well of all("canvas")) atLeast(well, playing ? 130 : 90, 0);
    for (const tiles of all(".sliding-board")) atLeast(tiles, playing ? 290 : 190, 0);
    for (const peg of all(".case .peg")) atLeast(peg, 16, 16);
    for (const row of all(".line.current")) {
      const [a, b] = [box(row), box(row.parentElement)];
      if (a.top < b.top - 1 || a.bottom > b.bottom + 1) faults.push("the row in hand is out of sight");
    }
    for (const status of all(".status")) atLeast(status, 130, 32);
  }

  for (const text of all("button, .button, .figures, .figures div, .sheet, .game-card"))
    if (text.scrollWidth > text.clientWidth + 1 && !text.matches(".color, .slider"))
      faults.push(`${name(text)} is too narrow for its text`);

  // A board's places are as many as the game says, so they may be as small as WCAG 2.5.8 allows.
  for (const control of all("button, a, label, input[type=range]")) {
    if (control.closest("[inert]") || control.matches(".preview, .reading .slider")) continue;
    const least = control.matches(".slider, .again") ? [24, 24] : [control.matches(".hole") ? 24 : 40, finger];
    atLeast(control, ...least);
    const scrolled = [];
    for (let at = control; at; at = at.parentElement) scrolled.push([at, at.scrollTop]);
    control.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = box(control);
    if (!control.contains(document.elementFromPoint(x + width / 2, y + height / 2)))
      faults.push(`${name(control)} is covered, or out of reach`);
    for (const [at, top] of scrolled) at.scrollTop = top;
  }
  return faults;
};
