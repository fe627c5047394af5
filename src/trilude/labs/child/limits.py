"""The limits that a student's code runs under."""

from typing import NamedTuple

#: A batch of calls may take this many times the work of one.
BATCH = 5
#: What the files in the scratch folder may come to.
SCRATCH_BYTES = 64 * 2**20


class Limits(NamedTuple):
    """What one call may take, or one statement at the top level of a file."""

    #: Turns of a loop and calls of a function, in the student's own code.
    steps: int = 30_000_000
    #: This bounds the work that Python and its library do, which has no steps. The sandbox counts
    #: it in instructions. A plain process can only go by the processor's time.
    seconds: float = 10.0
    megabytes: int = 512

    @property
    def stuck_seconds(self) -> float:
        """The clock's time after which a plain process that takes no step is ended."""
        return 2 * self.seconds
