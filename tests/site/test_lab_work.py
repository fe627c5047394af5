"""A student's work on a slow machine: done in order, never lost, and always in sight."""

import zipfile

import pytest

from tests.labs.solutions import solution
from tests.site.noticing import NOTICES_STAY, check_notices
from tests.site.studying import HELD, PLAIN_HTTP, add_code, answer, chosen, write_code
from tests.site.visiting import in_workers

#: The name that release 84af2fc gave to a file in localStorage.
KEY = "trilude /games/ mastermind/mm.py"
PERSISTS = "Object(navigator.storage).persist = async () => (window.asked = true, {});"
FILL_STORAGE = """() => {
    for (let size = 2 ** 22, number = 0; size >= 1; number++) {
        try { localStorage.setItem(number, "x".repeat(size)); } catch { size /= 2; }
    }
}"""
#: Whether all of the first fault's hint, or else of the pane's last line, can be seen.
HINT_IN_SIGHT = """() => {
    const pane = document.querySelector(".pane");
    const last = (pane.querySelector(".failure") ?? pane.lastElementChild).lastChild;
    const range = new Range();
    range.selectNode(last);
    const [hint, box] = [range.getBoundingClientRect(), pane.getBoundingClientRect()];
    const top = pane.querySelector("h2")?.getBoundingClientRect().bottom ?? box.top;
    return hint.height > 0 && hint.top >= top && hint.bottom <= Math.min(box.bottom, innerHeight);
}"""
#: As on a phone, the keyboard leaves the page its size, and covers all but this height of it.
KEYBOARD = """(height) => {
    Object.defineProperty(visualViewport, "height", { value: height, configurable: true });
    visualViewport.dispatchEvent(new Event("resize"));
}"""


def downloaded(visitor, folder):
    with zipfile.ZipFile(visitor.download("Download", folder)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def versions(visitor):
    """Return each earlier version's title and text, the newest first."""
    visitor.press("Versions")
    visitor.sees("Earlier versions")
    listed = visitor.page.locator(".version").evaluate_all(
        """(all) => all.map((each) => [
            each.querySelector("summary").firstChild.data, each.querySelector("pre").textContent,
        ])"""
    )
    visitor.press("Close")
    return [tuple(version) for version in listed]


def shows(visitor, text):
    visitor.page.locator(".cm-content").filter(has_text=text).wait_for()


def test_all_that_is_asked_while_python_loads_is_done_in_order(arrive, tmp_path):
    visitor = arrive(script=HELD, slow=4)
    page, right = visitor.page, solution("pyturis")
    right["board.py"] += "# é → 🙂\n"
    visitor.open("lab/pyturis")
    visitor.hears("Python is loading.")
    visitor.press("Check")
    assert downloaded(visitor, tmp_path) == solution("pyturis", starter=True)
    visitor.upload(chosen({"board.py": "first = 1"}))
    visitor.press("Reset", "Play", "Stop", "Python")
    visitor.upload(chosen(right))
    visitor.upload(chosen({"board_test.py": "import board", "test_board.py": "import board"}))
    visitor.press("Check", "Check", "Download", "Check")
    visitor.hears(
        "Next: upload, then reset board.py, then upload, then upload, then download, then"
    )
    with page.expect_download() as download:
        page.evaluate("release()")
    with zipfile.ZipFile(download.value.path()) as archive:
        assert {name: archive.read(name).decode() for name in right} == right
    visitor.hears("Passed 10 of 10 questions.")
    assert page.evaluate("ended") == 0
    assert versions(visitor) == [("board.py, before a reset", "first = 1")]

    add_code(visitor, "models.py", "oops(")
    assert "Passed" not in visitor.hears("Your code has changed.")
    assert page.locator(".chips").count() == 0
    visitor.keys("Control+z")
    visitor.hears("Passed 10 of 10 questions.")
    visitor.press("Reset")
    assert "Passed" not in visitor.hears("Your code has changed.")


def test_earlier_versions_last_and_give_way_to_the_work(arrive, tmp_path):
    visitor = arrive(slow=4)
    page, old = visitor.page, "# Left by an earlier release.\n" * 4
    visitor.open("labs")
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, old])
    visitor.open("lab/mastermind")
    shows(visitor, "Left by an earlier release.")
    visitor.upload(chosen({"mm (1).py": "uploaded = 1"}))
    visitor.hears("Replaced mm.py. The old one is under Versions.", role="alert")
    visitor.press("Reset")
    shows(visitor, "def welcome")
    page.add_init_script(HELD)  # the rest needs no Python
    visitor.reload()
    assert versions(visitor) == [
        ("mm.py, before a reset", "uploaded = 1"),
        ("mm.py, before an upload", old),
    ]
    write_code(visitor, "mm.py", "typed = 2")
    visitor.press("Versions")
    visitor.check_access()
    visitor.press("Restore")
    shows(visitor, "Left by an earlier release.")
    assert versions(visitor)[0] == ("mm.py, before a restore", "typed = 2")

    page.get_by_role("textbox", name="mm.py").focus()
    visitor.keys("Control+End" + " Shift+ArrowUp Backspace" * 4)
    assert versions(visitor)[0] == ("mm.py, before a large deletion", old)
    for number in range(13):
        write_code(visitor, "mm.py", f"# {number:80}")
    titles = [title for title, _ in versions(visitor)]
    assert titles == [
        *["mm.py, before a large deletion"] * 10,
        *["mm.py, before a restore", "mm.py, before a reset"],
    ]

    page.evaluate(FILL_STORAGE)
    add_code(visitor, "mm.py", "# More. " * 50)
    visitor.reload()
    assert downloaded(visitor, tmp_path)["mm.py"] == f"# {12:80}\n{'# More. ' * 50}\n"
    assert 0 < len(versions(visitor)) < len(titles)


def test_work_that_storage_cannot_hold_is_not_left_unawares(arrive, tmp_path):
    visitor = arrive(script=HELD)
    visitor.open("lab/mastermind")
    visitor.page.evaluate(FILL_STORAGE)
    write_code(visitor, "mm.py", "mine = 1")
    visitor.hears("storage is full", role="alert")
    visitor.press("Reset", "Versions", "Restore")
    shows(visitor, "mine = 1")
    leaves = "dispatchEvent(new Event('beforeunload', { cancelable: true }))"
    assert not visitor.page.evaluate(leaves)
    assert downloaded(visitor, tmp_path) == {"mm.py": "mine = 1"}
    assert visitor.page.evaluate(leaves)

    work = "mine = 2\n" * 1000
    visitor.page.evaluate(
        "([key, text]) => (localStorage.clear(), localStorage[key] = text)", [KEY, work]
    )
    visitor.page.evaluate(FILL_STORAGE)
    visitor.reload()
    visitor.press("Reset")
    visitor.hears("no room to keep the old one", role="alert")
    assert visitor.page.evaluate("(key) => localStorage[key]", KEY) == work


def test_two_tabs_lose_nothing_over_plain_http(arrive):
    # A tab that is `deaf` has not heard of the other's change, as when it was frozen.
    deaf = (
        "addEventListener('storage', (event) => window.deaf && event.stopImmediatePropagation());"
    )
    visitor = arrive(script=HELD + PLAIN_HTTP + deaf, slow=4)
    first, second = visitor.page, visitor.profile.new_page()
    for visitor.page in (second, first):
        visitor.open("lab/mastermind")
    write_code(visitor, "mm.py", "one = 1")
    visitor.page = second
    shows(visitor, "one = 1")
    first.evaluate("window.deaf = true")
    write_code(visitor, "mm.py", "two = 2")
    second.close()
    visitor.page = first
    first.wait_for_function("(key) => localStorage.getItem(key) === 'two = 2'", arg=KEY)
    add_code(visitor, "mm.py", "three = 3")
    visitor.hears("Another tab had changed mm.py.", role="alert")
    first.evaluate("window.deaf = false")

    visitor.page = visitor.profile.new_page()
    visitor.open("lab/mastermind")
    shows(visitor, "three = 3")
    write_code(visitor, "mm.py", "four = 4")
    visitor.page = first
    shows(visitor, "four = 4")
    visitor.reload()
    assert [text for _, text in versions(visitor)] == ["one = 1\nthree = 3\n", "two = 2"]

    write_code(visitor, "mm.py", "five = 5")
    visitor.page = visitor.profile.new_page()
    visitor.open("lab/mastermind")
    visitor.press("Reset")
    first.wait_for_function("() => !document.querySelector('.editor').innerText.includes('five')")
    (cause,) = (cause for cause, text in versions(visitor) if text == "five = 5")
    assert "reset" in cause


@pytest.mark.parametrize("persists", ["true", "false", None])
def test_a_student_is_reminded_once_to_download_what_may_be_cleared(arrive, persists):
    browser = PERSISTS.format(persists) if persists else PLAIN_HTTP
    visitor = arrive(script=HELD + NOTICES_STAY + browser)
    page = visitor.page
    visitor.open("lab/sliding")
    for first_visit in (True, False):
        assert not page.evaluate("window.asked")
        add_code(visitor, "palace.py", "# Mine.")
        visitor.press("Reset")
        visitor.hears("Replaced", role="alert")
        assert bool(page.evaluate("window.asked")) == (first_visit and persists is not None)
        reminders = page.get_by_role("alert").filter(has_text="Press Download").count()
        assert reminders == (first_visit and persists != "true")
        visitor.reload()


@pytest.mark.parametrize("script", ["", "delete WebAssembly.Suspending;"], ids=["jspi", "no-jspi"])
def test_the_prompt_runs_the_current_code_and_can_always_be_left(arrive, script, tmp_path):
    visitor = arrive(script=in_workers(script) + HELD, slow=4, phone=bool(script))
    page = visitor.page
    line = page.get_by_role("textbox", name="Your answer")
    stubborn = (
        "while True:\n    try:\n        return int(input('Pegs? '))\n    except {}:\n        pass"
    )
    code = solution("mastermind", getPat=stubborn.format(""), genPat=stubborn.format("EOFError"))
    code["mm.py"] += "class Peg:\n    def size(self):\n        return 'small'\n"
    visitor.open("lab/mastermind")
    write_code(visitor, "mm.py", code["mm.py"])
    visitor.press("Python")
    answer(visitor, "", "import os; COLORS * 7, os.path.exists(os.environ['TRILUDE_HOME'])")
    visitor.hears("Python is loading.")
    page.evaluate("release()")
    visitor.hears("(42, False)")
    assert page.workers[-1].evaluate("typeof indexedDB + typeof caches") == "undefined" * 2

    answer(
        visitor, ">>>", "  def twice(n):\n      m = 2 * n\n\n      return m\n  twice(4)\n  twice(5)"
    )
    visitor.hears("twice(5)\n8\n10")
    answer(
        visitor, ">>>", ">>> scorePat([1, 1, 1, 1], [1, 2, 3, 4])\nYour score is: ?\n>>> 3 + 4\n"
    )
    visitor.hears("Your score is: b\nFalse\n7")
    for prompt, typed in ((">>>", "for n in 1, 2:"), ("...", "    n * 111"), ("...", "")):
        answer(visitor, prompt, typed)
    visitor.hears("111\n222")
    answer(visitor, ">>>", "help(random.randint)")
    visitor.hears("including both end points")

    answer(visitor, ">>>", "import mm; peg, ask, GUESSES = Peg(), getPat, 3; 'Set' * 2")
    visitor.hears("SetSet")
    add_code(
        visitor, "mm.py", "def getPat(): return 1 / COLORS\nPeg.size = lambda _: 'big'\nCOLORS = 2"
    )
    answer(visitor, ">>>", "getPat(), ask(), mm.COLORS, COLORS, GUESSES, peg.size(), twice(1)")
    visitor.hears("(0.5, 0.5, 2, 2, 3, 'big', 2)")
    add_code(visitor, "mm.py", "COLORS = 0")
    answer(visitor, ">>>", "getPat()")
    assert 'File "mm.py", line' in visitor.hears("ZeroDivisionError")
    add_code(visitor, "mm.py", "oops(")
    answer(visitor, ">>>", "getPat()")
    assert "'(' was never closed" in visitor.hears("name 'getPat' is not defined")
    write_code(visitor, "mm.py", code["mm.py"])

    line.fill("draft")
    visitor.keys("ArrowUp ArrowUp")
    assert line.input_value().startswith("getPat(), ask()")
    visitor.press("Later line", "Later line")
    assert line.input_value() == "draft"
    visitor.press("Earlier line", "Enter")
    answer(visitor, "Pegs?", "four\n1234")
    visitor.hears("Pegs? four\nPegs? 1234\n1234\n>>>")

    for call, button, outcome in (
        ("getPat()", "Stop", "Stopped."),
        ("genPat()", "Check", "Passed"),
        ("input('Pegs? '); any(iter(int, 1))", "Check", "Passed"),
    ):
        answer(visitor, ">>>", call)
        answer(visitor, "Pegs?", "many")
        visitor.hears("Pegs? many")
        assert downloaded(visitor, tmp_path) == code
        visitor.press(button)
        visitor.hears(outcome)
        visitor.press("Python")
    answer(visitor, ">>>", "while True:\n    try: print('x' * 99)\n    except: pass")
    visitor.hears("Your code prints without end")


def test_a_download_that_failed_is_tried_again_at_the_next_press(arrive):
    flaky = """
        const fetched = fetch;
        window.fetch = (url, ...rest) =>
            /trilude-/.test(url) && !window.online ? Promise.reject() : fetched(url, ...rest);
    """
    visitor = arrive(script=flaky)
    visitor.open("lab/mastermind")
    visitor.press("Check")
    visitor.hears("could not be downloaded")
    visitor.page.evaluate("window.online = true")
    visitor.press("Check")
    visitor.hears("Passed 0 of 4 questions.")


def test_on_a_phone_reset_is_beside_its_file_and_notices_are_out_of_the_way(arrive):
    browser = HELD + NOTICES_STAY + PERSISTS.format("false")
    visitor = arrive(script=browser, phone=True, size=(320, 568))
    visitor.open("lab/pyturis")
    visitor.button("Download").wait_for()
    assert not visitor.button("Reset").is_visible()
    add_code(visitor, "board.py", "# Mine.")
    visitor.hears("Press Download", role="alert")
    visitor.press("Reset")
    visitor.hears("Replaced board.py.", role="alert")
    check_notices(visitor)
    code = visitor.page.locator(".cm-editor:visible").bounding_box()
    assert code["height"] > 568 / 2
    visitor.press("Handout")
    check_notices(visitor)


def test_the_hint_and_every_button_are_in_sight_at_each_size(arrive):
    visitor = arrive(script=HELD + PERSISTS.format("true"), phone=True, size=(320, 568))
    page = visitor.page
    sizes = {(320, 568): 260, (568, 320): 150, (667, 375): 170, (740, 360): 150}
    sizes |= {(1366, 650): 330, (1280, 760): 400}

    def in_sight(locator, height):
        box, width = locator.bounding_box(), page.viewport_size["width"]
        inside = 0 <= box["x"] <= width - box["width"] and 0 <= box["y"] <= height - box["height"]
        return inside and box["height"] >= 19

    def each_size():
        for (width, height), uncovered in sizes.items():
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate(KEYBOARD, height)
            yield height, uncovered

    visitor.open("lab/pyturis")
    wrong = solution("pyturis", get_board_item="return board.grid[y][x]")
    write_code(visitor, "board.py", wrong["board.py"])
    for height, _ in each_size():
        assert page.evaluate(HINT_IN_SIGHT), page.viewport_size
        for name in ("models.py", "Download", "Reset", "Versions", "Python", "Play", "Check"):
            assert in_sight(visitor.button(name), height), (name, page.viewport_size)
    page.evaluate("release()")
    for height, uncovered in each_size():
        visitor.press("Check")
        visitor.hears("Hint:")
        assert page.evaluate(HINT_IN_SIGHT), page.viewport_size
        page.get_by_role("textbox", name="board.py").focus()
        page.evaluate(KEYBOARD, uncovered)
        editor = page.locator(".editor:visible")
        assert in_sight(editor, uncovered)
        assert editor.bounding_box()["height"] >= 100, page.viewport_size
        assert in_sight(visitor.button("Check"), uncovered)

        page.evaluate(KEYBOARD, height)
        visitor.press("Python")
        answer(visitor, ">>>", "print('line\\n' * 30, 6 * 7)")
        visitor.hears("42")
        page.evaluate(KEYBOARD, uncovered)
        page.wait_for_function(
            """() => document.activeElement.getBoundingClientRect().bottom
                <= document.querySelector(".pane").getBoundingClientRect().bottom"""
        )
        assert in_sight(page.get_by_role("textbox", name="Your answer"), uncovered)
        assert in_sight(visitor.button("Stop"), uncovered)
