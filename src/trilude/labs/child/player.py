"""Answering the prompts that are no part of a question, such as `Name?` at the top of a file."""

from collections.abc import Sequence

from trilude.labs.child.trouble import NoMoreInput

_MOST_LINES = 200
_MOST_RETRIES = 20


class Player:
    """Gives each prompt the first of `answers`, and the next one each time that it is repeated."""

    def __init__(self, answers: Sequence[str]) -> None:
        self._answers = answers
        self._crashes: list[str] = []  # each prompt after which the code raised an error
        self._asked: list[str] = []
        self._last = ""

    def answer(self, prompt: str) -> str:
        if len(self._asked) == _MOST_LINES:
            raise NoMoreInput
        tried = self._crashes.count(prompt) + self._asked.count(prompt)
        self._asked.append(prompt)
        self._last = self._answers[tried % len(self._answers)]
        return self._last

    def begin(self) -> None:
        """Some code starts, or starts again."""
        self._asked = []

    def blame_last_answer(self, error: Exception) -> bool:
        """If an error quotes the last answer, as that of `int("y")` does, drop it, and say so."""
        if not self._asked or repr(self._last).lower() not in str(error).lower():
            return False
        self._crashes.append(self._asked[-1])
        return len(self._crashes) <= _MOST_RETRIES
