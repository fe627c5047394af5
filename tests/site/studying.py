"""Doing a lab in Chromium, as a student would."""

#: Python gets no message, and so does not start, until `release()`. `ended` counts ended workers.
HELD = """{
    const { postMessage, terminate } = Worker.prototype;
    let gate = new Promise((resolve) => (window.release = resolve));
    Worker.prototype.postMessage = function (...message) {
        gate.then(() => postMessage.apply(this, message));
    };
    window.ended = 0;
    Worker.prototype.terminate = function () {
        window.ended++;
        terminate.call(this);
    };
}"""
#: What a browser leaves out over plain HTTP.
PLAIN_HTTP = """
    for (const name of ["locks", "storage", "serviceWorker"]) delete Navigator.prototype[name];
    delete Crypto.prototype.randomUUID;
"""
_PASTE = """(editor, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def _put(visitor, name, keys, text):
    visitor.press(name)
    editor = visitor.page.get_by_role("textbox", name=name)
    editor.focus()
    visitor.keys(keys)
    editor.evaluate(_PASTE, text)


def write_code(visitor, name, text):
    _put(visitor, name, "Control+a", text)


def add_code(visitor, name, text):
    _put(visitor, name, "Control+End", f"\n{text}\n")


def answer(visitor, prompt, line):
    visitor.page.locator(".terminal label").filter(has_text=prompt).wait_for()
    visitor.page.get_by_role("textbox", name="Your answer").fill(line)
    visitor.keys("Enter")


def chosen(files):
    """Describe files for `Visitor.upload`."""
    return [
        {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
        for name, text in files.items()
    ]
