"""The worker that has the saves: it opens the screen that an address names, and moves files."""

import os
import tempfile
from base64 import b64decode
from contextlib import chdir, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from trilude import catalog
from trilude.core.control import Control
from trilude.core.errors import InputError, TriludeError
from trilude.core.session import Session
from trilude.core.text import quote
from trilude.site.page import links
from trilude.site.page.screens import Frame, Screens, kind_of
from trilude.site.page.searching import RemoteSearcher
from trilude.site.page.service import Page
from trilude.store import daily, lookup, record_file, settings
from trilude.store.autosave import DirectSave
from trilude.store.database import Database
from trilude.ui import share
from trilude.ui.app import Screen
from trilude.ui.host import Host
from trilude.ui.keys import load_settings, sections
from trilude.ui.routes import RoutedApp

#: The screens whose address is only a name, each with `App`'s method that makes it.
_NAMED = {
    "practice": "practice",
    "history": "history",
    "statistics": "statistics",
    "settings": "preferences",
}
#: Back makes these screens anew from the history. Any other is shown again as it was left.
_OPENED_AFRESH = ("play", "drill", "practice", "menu")
_MOST_KEPT = 20


def _address(screen: Any) -> str:
    """Return the address of a screen. One that has none takes that of the screen it came from."""
    match kind_of(screen):
        case "menu":
            return ""
        case "presets":
            return f"menu/{screen.game}"
        case "play":
            return links.write_deal(screen.session, exact=False)
        case "review" | "replay" as kind:
            return f"{kind}?{links.write_game(screen.session)}"
        case "drill":
            return "practice"
        case kind if kind in _NAMED:
            return kind
    return _address(screen.back)


class Service(Screens):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self.searcher = RemoteSearcher(page)
        self._screen: Screen | None = None  # the one that `_visit` and `_address` are of
        self._visit = self._address = ""
        self._earlier: dict[str, Screen] = {}

    @cached_property
    def app(self) -> RoutedApp:  # type: ignore[override]
        """The app, made at the first call, by when the saved files are in place."""
        try:
            chosen = load_settings()
        except InputError as error:
            chosen = settings.defaults(sections())
            self.notices.append(f"The usual settings are in use. {error}")
        app = RoutedApp(Host(chosen, self.searcher, DirectSave))
        app.page = 100  # since a list here can scroll
        app.copied = ""  # the page says so, once it has succeeded
        app.open(app.menu())
        return app

    def set_theme(self, name: str) -> None:
        self.app.theme = name

    def visit(self, address: str, game_id: int | None = None, visit: str | None = None) -> Frame:
        """Open an address. The other two are from the place that was last shown there, if any."""
        app = self.app
        app.screen.close()  # so that its game is saved before anything looks for it
        app.stop_watching()
        try:
            app.open(self._earlier.get(visit or "") or self._made(address, game_id))
        except TriludeError as error:
            self.notices.append(f"This link cannot be opened. {error}")
            app.open(app.menu())
        return self.tick()

    def _made(self, address: str, game_id: int | None) -> Screen:
        app = self.app
        path, _, query = address.partition("?")
        stored = None
        with suppress(InputError):  # the history may have been cleared since
            stored = lookup.open_stored(str(game_id)) if game_id else None
        match path.strip("/").lower().split("/"):
            case [""]:
                return app.menu()
            case ["menu", game] if catalog.home(game):
                return app.menu(game)
            case [game] if game in catalog.NAMES:
                if stored and stored[0].game.name == game:
                    return app.play(*stored)
                session, extras = links.read_deal(game, query)
                app.extras.update(extras)
                return app.play(*daily.take_up(session))
            case ["review"]:
                session = links.read_game(query)
                ours = stored and stored[0].record.log == session.record.log
                return app.review(session, app.menu(), game_id if ours else None)
            case ["replay"]:
                return app.replay(links.read_game(query), app.menu())
            case [name] if name in _NAMED:
                screen: Screen = getattr(app, _NAMED[name])(back=app.menu())
                return screen
        raise InputError(f"There is no page {quote(path)}.")

    def tick(self) -> Frame:
        frame, screen = super().tick(), self.app.screen
        # The page shows the end of a game only once the browser has the game on disk.
        return frame | {"ended": kind_of(screen) == "play" and not self._session.playing}

    def place(self) -> dict[str, Any]:
        screen = self.app.screen
        if screen is not self._screen:
            self._screen, self._address = screen, _address(screen)
            self._visit = os.urandom(4).hex()
            if kind_of(screen) not in _OPENED_AFRESH:
                self._earlier = dict([*self._earlier.items(), (self._visit, screen)][-_MOST_KEPT:])
        game_id = getattr(getattr(screen, "saver", screen), "game_id", None)
        names = {"address": self._address, "game_id": game_id, "visit": self._visit}
        return super().place() | names

    @property
    def _session(self) -> Session[Any]:
        session: Session[Any] = vars(self.app.screen)["session"]
        return session

    def link(self, whole: bool) -> str:
        """Return the address of the game that is shown: of its deal, or of all that was played."""
        if not whole:
            return links.write_deal(self._session, exact=True)
        self.notices += filter(None, [share.spoiler(self._session)])
        kind = "review" if kind_of(self.app.screen) == "review" else "replay"
        return f"{kind}?{links.write_game(self._session)}"

    def export_record(self) -> dict[str, object]:
        record = self._session.record
        text = record_file.dumps(self._session)
        self.notices += filter(None, [share.spoiler(self._session)])
        return {"name": f"{record.game}-{record.seed}.json", "base64": text.encode()}

    def export_history(self) -> dict[str, object]:
        path = Database().path
        if not path.exists():
            raise InputError("There are no games in the history yet.")
        return {"name": path.name, "base64": path.read_bytes()}

    def import_file(self, name: str, content: str) -> str:
        """Add a record, or another history's games, and say what came of it."""
        from trilude.store import importing

        path = Path(name[-100:].replace("/", "_"))
        with tempfile.TemporaryDirectory() as folder, chdir(folder):  # so errors give the name only
            path.write_bytes(b64decode(content))
            return " ".join(importing.import_file(path, Control()))
