"""Listens to two real clients, one of which joins late over a slow link.

The music is a WAV file in which the ratio of left to right gives the time. SDL's disk driver writes
each client's output into a pipe of one page, which a thread empties at 48 kHz as a sound card
would. The timeline's own time comes from lines that it has the daemon print.
"""

import array
import fcntl
import json
import os
import re
import subprocess
import sys
import time
import wave
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import IO

RATE = 48000
FILE_RATE = 4000  # low, so that the late joiner spends its time listening and not downloading
PERIOD = 0.01
MUSIC_SECONDS = 20
LATE_BY = 5
LISTENING = 10  # seconds, for the late joiner

# For each period of the sound card, numbered on the monotonic clock, the music's time.
Hearing = dict[int, float]


def write_world(folder: Path) -> Path:
    samples = array.array("h")
    for index in range(MUSIC_SECONDS * FILE_RATE):
        samples.extend((index * 1000 // FILE_RATE, MUSIC_SECONDS * 1000))
    with wave.open(str(folder / "clock.wav"), "wb") as music:
        music.setparams((2, 2, FILE_RATE, 0, "NONE", ""))
        music.writeframes(samples.tobytes())
    (folder / "marks.lua").write_text('function on.timer(name) print("mark " .. name) end\n')
    marks = "".join(f'  - {{at: {at}, call: "{at}"}}\n' for at in range(1, LATE_BY + LISTENING))
    world = folder / "music.yaml"
    world.write_text("logic: marks.lua\n"
                     "bodies: [{box: [40, 1, 40], motion: static}]\n"
                     "timeline:\n  - {at: 0, music: clock.wav}\n" + marks)
    return world


def find_address(log: IO[str]) -> str:
    for line in log:
        if found := re.search(r"listening on ([0-9.:]+)", line):
            return found[1]
    sys.exit("the daemon did not start")


def find_zero(log: IO[str]) -> float:
    """When the timeline began. Each line comes a little late, so the earliest is the truest."""
    return min(time.monotonic() - int(found[1])
               for line in log if (found := re.search(r"mark (\d+)", line)))


def listen(client: list[str], folder: Path, seconds: int) -> Hearing:
    folder.mkdir()
    card = folder / "card"
    os.mkfifo(card)
    environment = dict(os.environ, SDL_AUDIODRIVER="disk", SDL_DISKAUDIODELAY="0",
                       SDL_DISKAUDIOFILE=str(card))
    command = [*client, "--profile", str(folder), "--duration", str(seconds),
               "--size", "320x240", "--max-fps", "30"]
    heard: Hearing = {}
    # Opened without blocking, so that a client that fails to start cannot leave this waiting.
    with (open(os.open(card, os.O_RDONLY | os.O_NONBLOCK), "rb", buffering=0) as pipe,
          subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as process):
        fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, 4096)
        os.set_blocking(pipe.fileno(), True)
        while process.poll() is None:
            period = int(time.monotonic() / PERIOD) + 1
            while block := pipe.read(4):
                time.sleep(max(period * PERIOD - time.monotonic(), 0))
                left, right = array.array("h", block)
                rest = 4 * round(RATE * PERIOD) - 4
                while rest and (block := pipe.read(rest)):
                    rest -= len(block)
                if right > 10000:
                    heard[period] = MUSIC_SECONDS * left / right
                # A card that was starved does not make up the time.
                period = max(period + 1, int(time.monotonic() / PERIOD) - 1)
            time.sleep(PERIOD)
    return heard


def summarize(errors: list[float]) -> dict[str, float]:
    if not errors:
        sys.exit("no music was heard")
    ordered = sorted(1000 * abs(error) for error in errors)
    return {"median_ms": ordered[len(ordered) // 2], "p99_ms": ordered[len(ordered) * 99 // 100],
            "seconds": len(ordered) * PERIOD}


def main(programs: Path, folder: Path) -> None:
    command = [str(programs / "orreryd"), str(write_world(folder)),
               "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0"]
    with ExitStack() as stack:
        daemon = stack.enter_context(subprocess.Popen(command, stderr=subprocess.PIPE, text=True))
        threads = stack.enter_context(ThreadPoolExecutor())
        stack.callback(daemon.terminate)
        assert daemon.stderr
        # They spectate, since the thud of a player's landing would be misread as a time.
        client = [str(programs / "orrery"), find_address(daemon.stderr), "--spectate"]
        zero = threads.submit(find_zero, daemon.stderr)
        early = threads.submit(listen, client, folder / "first", LATE_BY + LISTENING)
        time.sleep(LATE_BY)
        late = listen([*client, "--latency", "150", "--jitter", "20"], folder / "late", LISTENING)
        first = early.result()

    def against_timeline(heard: Hearing) -> dict[str, float]:
        return summarize([at - (period * PERIOD - zero.result()) for period, at in heard.items()])

    print(json.dumps({
        "first": against_timeline(first),
        "late": against_timeline(late),
        "between": summarize([late[period] - first[period] for period in late.keys() & first]),
    }))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
