"""Notices that stay until they are sent away, and what they cover or move."""

NOTICES_STAY = """{
    const after = setTimeout;
    window.setTimeout = (action, time) => (time >= 5000 ? 0 : after(action, time));
}"""
NEXT_FRAME = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
_FAULTS = """() => {
    const root = document.querySelector("dialog[open]") ?? document;
    const shown = (selector) => [...root.querySelectorAll(selector)]
        .filter((each) => each.checkVisibility());
    const box = (element) => element.getBoundingClientRect();
    const notices = shown(".notice");
    const controls = shown("button, a, label, .live .stage")
        .filter((each) => !each.closest(".notice, .handout, .reading .stage"));
    const places = controls.map(box);
    const covers = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
    const faults = notices.length ? [] : ["there is no notice"];
    const blame = (fault, n) => faults.push(`${fault} ${controls[n].outerHTML.slice(0, 80)}`);
    for (const notice of notices.map(box)) {
        if (notice.bottom > innerHeight || notice.right > innerWidth) faults.push("off the screen");
        places.forEach((place, n) => covers(notice, place) && blame("covers", n));
    }
    const holder = notices[0]?.parentElement;
    holder?.replaceChildren();
    controls.map(box).forEach(({x, y}, n) => {
        if (x !== places[n].x || y !== places[n].y) blame("moves", n);
    });
    holder?.append(...notices);
    return faults;
}"""


def check_notices(visitor):
    """Check at each size that the notices are in sight, and cover and move no control."""
    page, size = visitor.page, visitor.page.viewport_size
    faults = []
    for width, height in ((320, 568), (568, 320), (667, 375), (768, 1024), (1366, 650)):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(NEXT_FRAME)
        faults += [f"{width}x{height}: {fault}" for fault in page.evaluate(_FAULTS)]
    page.set_viewport_size(size)
    assert not faults, "\n".join(faults)
