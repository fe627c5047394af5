"""How each operating system is told of the limits on memory and on files."""

import os
import sys
from contextlib import suppress

from trilude.labs.child.limits import SCRATCH_BYTES, Limits

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _EXTENDED_LIMIT_INFORMATION = 9
    _LIMIT_JOB_MEMORY, _DIE_ON_UNHANDLED_EXCEPTION, _KILL_ON_JOB_CLOSE = 0x200, 0x400, 0x2000

    class _JobLimits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, with the structures inside it laid flat."""

        _fields_ = (
            ("time_limits", ctypes.c_int64 * 2),
            ("flags", wintypes.DWORD),
            ("working_set_sizes", ctypes.c_size_t * 2),
            ("active_processes", wintypes.DWORD),
            ("affinity", ctypes.c_size_t),
            ("priority_and_scheduling", wintypes.DWORD * 2),
            ("io_counters", ctypes.c_uint64 * 6),
            ("process_memory", ctypes.c_size_t),
            ("job_memory", ctypes.c_size_t),
            ("peak_memory", ctypes.c_size_t * 2),
        )

    def confine(limits: Limits) -> None:
        """Join a job that limits memory, and that ends whatever this process starts with it."""
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = kernel.GetCurrentProcess.restype = wintypes.HANDLE
        job = wintypes.HANDLE(kernel.CreateJobObjectW(None, None))
        wanted = _JobLimits(
            flags=_LIMIT_JOB_MEMORY | _DIE_ON_UNHANDLED_EXCEPTION | _KILL_ON_JOB_CLOSE,
            job_memory=limits.megabytes * 2**20,
        )
        kernel.SetInformationJobObject(
            job, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(wanted), ctypes.sizeof(wanted)
        )
        kernel.AssignProcessToJobObject(job, wintypes.HANDLE(kernel.GetCurrentProcess()))

    def out_of_memory(limits: Limits) -> bool:
        """The job refuses the memory, so there is nothing to watch for."""
        return False

    def limit_files() -> None:
        """Windows has no such limits, and the grader's watch on the scratch folder must do."""

    def give_up_root() -> None:
        """Windows has no root."""

else:
    import resource

    _MOST_OPEN_FILES = 64
    _NOBODY = 65534  # the user, and the group, that own nothing

    def confine(limits: Limits) -> None:
        """Limit this process's memory and its files."""
        _limit(resource.RLIMIT_AS, limits.megabytes * 2**20)
        limit_files()

    def limit_files() -> None:
        """Bound what a watch on the scratch folder cannot see: open files that have no name."""
        _limit(resource.RLIMIT_FSIZE, SCRATCH_BYTES)
        _limit(resource.RLIMIT_NOFILE, _MOST_OPEN_FILES)
        _limit(resource.RLIMIT_CORE, 0)

    def _limit(what: int, most: int) -> None:
        with suppress(ValueError, OSError):  # the limit is lower already, or this is macOS
            resource.setrlimit(what, (most, most))

    def give_up_root() -> None:
        """Become nobody for good, with the working folder as all that we own. Raises OSError."""
        if os.geteuid() == 0:
            for folder, _, files in os.walk("."):
                for path in (folder, *(f"{folder}/{name}" for name in files)):
                    os.chown(path, _NOBODY, _NOBODY, follow_symlinks=False)
            os.setgroups([])
            os.setgid(_NOBODY)
            os.setuid(_NOBODY)

    def out_of_memory(limits: Limits) -> bool:
        """Say whether the limit is passed on macOS, which does not enforce it."""
        peak_bytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        return sys.platform == "darwin" and peak_bytes > limits.megabytes * 2**20
