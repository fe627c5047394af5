"""A later visit: what it need not make again, and what an earlier release left."""

import gzip
import json
from pathlib import Path

from tests.site.visiting import in_workers

RELEASE_2 = Path(__file__).parent / "samples" / "release-2"
#: Notes each part that is inflated, and all that the workers say that they are doing.
WATCH = """
    window.work = [];
    window.DecompressionStream = class extends DecompressionStream {
        constructor(format) { super(format); work.push("inflating") }
    };
    window.Worker = class extends Worker {
        constructor(...given) {
            super(...given);
            this.addEventListener("message", ({data}) => {
                if (data.name === "progress") work.push(data.value[0]);
                if (data.name === "keeps") work.push(data.value);
            });
        }
        postMessage(message) {
            if (message.values?.includes("answer")) work.push("answered");
            super.postMessage(message);
        }
    };
""" + in_workers("""
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (value, key) {
        const kind = /memory|tables/.exec(key);
        const tell = () => postMessage({kind: "event", name: "keeps", value: `kept ${kind}`});
        if (kind) this.transaction.addEventListener("complete", tell);
        return put.call(this, value, key);
    };
""")
SPOIL_THE_SNAPSHOT = """() => new Promise((done) => {
    indexedDB.open("trilude /games/ cache").onsuccess = ({target}) => {
        const writing = target.result.transaction("made", "readwrite");
        const store = writing.objectStore("made");
        store.getAllKeys().onsuccess = ({target}) =>
            store.put(new Blob(["junk"]), target.result.find((key) => /memory/.test(key)));
        writing.oncomplete = () => done();
    };
})"""


def test_a_return_neither_starts_python_afresh_nor_builds_the_tables(arrive):
    def work_until(*awaited):
        visitor.keys("h")
        visitor.page.wait_for_function("(all) => all.every((w) => work.includes(w))", arg=awaited)
        return " ".join(set(visitor.page.evaluate("work")))

    visitor = arrive(script=WATCH)
    visitor.open("sliding?size=4x4&seed=5")
    first = work_until("answered", "kept memory", "kept tables")
    visitor.reload()
    again = work_until("answered")
    for work in ("inflating", "kept", "Building"):
        assert (work in first, work in again) == (True, False)
    visitor.page.evaluate(SPOIL_THE_SNAPSHOT)
    visitor.reload()
    assert "Building" not in work_until("answered", "kept memory")


def test_saves_lab_work_and_links_of_the_second_release_open(arrive):
    """The samples are the browser's storage and links, after a visit to the site of 84af2fc."""
    links = json.loads((RELEASE_2 / "links.json").read_text())
    visitor = arrive(
        storage=json.loads(gzip.decompress((RELEASE_2 / "storage.json.gz").read_bytes()))
    )
    page = visitor.page
    visitor.open("history")
    page.locator(".items li").nth(2).wait_for()
    visitor.open()
    visitor.press("Resume")
    visitor.hears("".join(links["rows"]))
    visitor.open("practice")
    visitor.hears("Your move")
    visitor.open("settings")
    visitor.button("ASCII only: yes").wait_for()
    visitor.button("Theme: light").wait_for()
    visitor.open(links["deal"])
    visitor.sees("4x4 · seed 7")
    visitor.open(links["review"])
    visitor.sees("Accuracy")
    visitor.open(links["replay"])
    visitor.hears("You found 1213 in 3 guesses.")
    visitor.press("Review")
    visitor.sees("Accuracy")
    visitor.open(links["pyturis"])
    visitor.keys("End")
    visitor.hears("248 points and 0 lines")
    visitor.open("lab/pyturis")
    visitor.press("board.py")
    visitor.sees("# Zoë's work so far")
