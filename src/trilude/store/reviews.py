"""What is kept of a review: its accuracy, its kinds of slip, and a drill for each slip."""

import hashlib
import json
import time
from collections import Counter
from contextlib import closing
from sqlite3 import Connection
from typing import Any, NamedTuple

from trilude.core.advice import Review
from trilude.core.control import Control
from trilude.core.drills import Drill
from trilude.core.errors import InputError
from trilude.core.record import Record
from trilude.core.session import Session
from trilude.store import drills, tables
from trilude.store.checking import play_through
from trilude.store.database import Database
from trilude.store.failures import Damage
from trilude.store.summary import Summary


class Reviewed(NamedTuple):
    """A game's latest review."""

    accuracy: float | None  #: None if there was no move to judge
    slips: dict[str, int]  #: how many there were of each kind


class Findings(NamedTuple):
    """A review, ready to be stored."""

    reviewed: Reviewed
    drills: list[tuple[drills.Row, Drill]]


def keep(session: Session[Any], game_id: int, review: Review) -> int:
    """Store a review of a game of the history. Return its number of drills. Raises InputError."""
    return store(game_id, findings(session, review))


def findings(session: Session[Any], review: Review) -> Findings:
    """Count a review's slips, and have the game's trainer make a drill of each."""
    record, game, trainer = session.record, session.game, session.game.trainer()
    # A slip is named by its game and the moves before it, so a second review names it the same.
    name = hashlib.sha256(json.dumps([record.game, record.started, record.seed]).encode())
    slips = [(n, verdict) for n, verdict in enumerate(review.verdicts) if verdict.is_slip]
    state, made, found = session.first, 0, []
    for number, slip in slips:
        moves, made = session.moves[made : slip.begin], slip.begin
        state = game.apply_all(state, moves)
        name.update("".join(f"{move}," for move in moves).encode())
        if drill := trainer.drill(session, state, slip):
            key = f"{name.hexdigest()[:24]} {number}"
            row = drills.Row(0, key, game.name, None, None, slip.kind, 0, None, game.rules_version)
            found.append((row, drill))
    kinds = Counter(slip.kind for _, slip in slips if slip.kind)
    return Findings(Reviewed(review.accuracy if review.verdicts else None, dict(kinds)), found)


def study(record: Record, control: Control) -> Findings:
    """Review a game for practice alone. This is a job for a Searcher."""
    session = play_through(record)
    return findings(session, session.game.trainer().review(session, control))


def store(game_id: int, found: Findings) -> int:
    """Store findings, whose new drills are due at once. Return their number. Raises InputError."""
    with closing(Database()) as database, database.writing() as db:
        summary = tables.find(db, game_id)
        if summary is None:
            raise InputError(f"Game {game_id} is no longer in the history.")
        write(db, game_id, summary.saved, found.reviewed)
        now = int(time.time())
        for row, drill in found.drills:
            drills.add(db, row._replace(from_game=game_id, due=now), drill)
    return len(found.drills)


def write(db: Connection, game_id: int, saved: int, reviewed: Reviewed) -> None:
    """Write the review of a game as it was at the save with this time."""
    row = (game_id, saved, reviewed.accuracy, json.dumps(reviewed.slips))
    db.execute("INSERT OR REPLACE INTO reviews VALUES (?, ?, ?, ?)", row)


def by_game(db: Connection) -> dict[int, Reviewed]:
    """Return every stored review, by its game's ID."""
    rows = db.execute("SELECT game_id, accuracy, slips FROM reviews").fetchall()
    tables.check_types(rows, (int, float | None, str))
    try:
        found = {game: Reviewed(accuracy, json.loads(slips)) for game, accuracy, slips in rows}
        counts = [pair for each in found.values() for pair in each.slips.items()]
    except (ValueError, AttributeError, RecursionError):
        raise Damage from None
    tables.check_types(counts, (str, int))
    if not all(0 <= (each.accuracy or 0) <= 100 for each in found.values()):
        raise Damage
    return found


def is_current(db: Connection, summary: Summary) -> bool:
    """Say whether a game has had a review since its last move."""
    query = "SELECT 1 FROM reviews WHERE game_id = ? AND saved = ?"
    return bool(db.execute(query, (summary.id, summary.saved)).fetchone())


def unreviewed(db: Connection, game: str | None = None) -> list[int]:
    """List the games that have had no review since their last move, newest first."""
    query = (
        "SELECT id FROM games LEFT JOIN reviews ON game_id = id WHERE game = coalesce(?, game)"
        " AND moves > 0 AND games.saved IS NOT reviews.saved ORDER BY started DESC, id DESC"
    )
    return [game_id for (game_id,) in db.execute(query, (game,))]
