"""What the player does while Python or the browser's storage is late, and what goes stale."""

import json

from tests.running import json_lines, trilude
from tests.site.visiting import in_workers
from trilude.store import record_file

#: Keeps the saves busy, as a slow disk or another tab would, until `free` is set.
HOLD_THE_SAVES = """() => new Promise((held) => {
    window.free = false;
    indexedDB.open("trilude /games/").onsuccess = ({target}) => {
        const store = target.result.transaction("blocks", "readwrite").objectStore("blocks");
        const ask = () => (store.get("stamp").onsuccess = () => (held(), free || ask()));
        ask();
    };
})"""
#: Python takes half a second over each press, which is three times the delay before a key repeats.
SLOW_PRESSES = """
    const parse = JSON.parse, stringify = JSON.stringify;
    let pressed;
    JSON.stringify = (values) => ((pressed = values?.includes?.("press")), stringify(values));
    JSON.parse = (text) => {
        for (const until = Date.now() + 500; pressed && Date.now() < until; );
        return parse(text);
    };
"""
TAP = """(keys) => {
    for (const key of keys) for (const kind of ["keydown", "keyup"]) {
        document.body.dispatchEvent(new KeyboardEvent(kind, {key, code: key, bubbles: true}));
    }
}"""


def test_pyturis_goes_on_behind_a_slow_save_and_a_late_tap_is_one_step(arrive, tmp_path):
    visitor = arrive(script=in_workers(SLOW_PRESSES), slow=4)
    page = visitor.page
    visitor.open("pyturis?mode=zen&seed=3")
    visitor.press("Start")
    visitor.button("Hint").wait_for()
    page.evaluate(HOLD_THE_SAVES)
    page.evaluate(TAP, [" ", "ArrowRight", " ", "ArrowLeft", " "])
    visitor.keys("h")
    page.locator(".columns").wait_for()  # the hint is drawn, with nothing saved yet
    visitor.keys("p")
    visitor.sees("Paused")
    assert page.evaluate("history.state.game_id") is None
    page.evaluate("free = true")
    page.wait_for_function("() => history.state.game_id")
    visitor.reload()
    played = record_file.read(visitor.download("Export", tmp_path))
    assert played.moves == ["drop", "right", "drop", "left", "drop"]


def test_two_tabs_that_save_at_once_over_plain_http_lose_nothing(arrive, tmp_path):
    visitor = arrive(secure=False)
    tabs = {"1213": visitor.page, "6543": visitor.profile.new_page()}
    for code, visitor.page in tabs.items():
        visitor.open(f"mastermind?code={code}")
    assert visitor.page.evaluate("navigator.locks") is None
    for number, guess in enumerate(("1111", "2222"), 1):
        tabs["1213"].evaluate(HOLD_THE_SAVES)
        for visitor.page in tabs.values():
            visitor.keys(f"{' '.join(guess)} Enter")
        tabs["1213"].evaluate("free = true")
        for visitor.page in tabs.values():
            visitor.hears(f"Row {number},")
    visitor.open()
    assert trilude("import", visitor.download("Export history", tmp_path)).returncode == 0
    assert [game["moves"] for game in json_lines("history", "--json")[0]] == [2, 2]


def test_a_reload_before_the_first_move_keeps_the_deal_and_its_marks(arrive, tmp_path):
    def record():
        return json.loads(visitor.download("Export", tmp_path).read_text())

    visitor = arrive()
    visitor.open("sliding?size=4x4")
    dealt = record()
    visitor.reload()
    again = record()
    assert (again["start"], again["chosen"]) == (dealt["start"], False)
    visitor.keys("h")
    visitor.page.locator(".hinted").wait_for()
    visitor.reload()
    again = record()
    assert (again["start"], again["log"][0][0]) == (dealt["start"], "hint")
    visitor.page = visitor.profile.new_page()
    visitor.open("sliding?size=4x4")
    assert record()["start"] != dealt["start"]


def test_open_screens_follow_another_tab(arrive):
    visitor = arrive()
    first, second = visitor.page, visitor.profile.new_page()
    for visitor.page in (first, second):
        visitor.open("settings")
    visitor.press("ASCII only: no")
    visitor.page = first
    visitor.button("ASCII only: yes").wait_for()
    visitor.open("statistics")
    visitor.sees("No games yet.")
    visitor.page = second
    visitor.open("mastermind?code=1213")
    visitor.keys("1 2 1 3 Enter")
    first.locator(".items li").get_by_text("Mastermind").wait_for()
