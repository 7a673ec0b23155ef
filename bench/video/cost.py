"""What a command costs, as the kernel counts it."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Run:
    cpu: float  # seconds, user and system, of all threads
    wall: float
    megabytes: float  # peak resident memory
    output: str


def run(command: Command) -> Run:
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        started = time.perf_counter()
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            errors.seek(0)
            sys.exit(f"{errors.read()}failed: {' '.join(map(str, command))}")
        output.seek(0)
        megabytes = usage.ru_maxrss * 1024 / 1e6
        return Run(usage.ru_utime + usage.ru_stime, wall, megabytes, output.read())


def typical(commands: Sequence[Command], rounds: int) -> list[Run]:
    """Each command's median run by CPU time. They take turns, so a slow spell falls on all."""
    runs = [[run(command) for command in commands] for _ in range(rounds)]
    return [sorted(own, key=lambda one: one.cpu)[rounds // 2] for own in zip(*runs, strict=True)]
