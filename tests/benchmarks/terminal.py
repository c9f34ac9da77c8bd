"""A program in a real pseudo-terminal, for timing what a person would see. Linux only."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import termios
from pathlib import Path
from time import perf_counter


class Terminal:
    def __init__(self, command, home, size=(120, 40), cwd=None):
        self.fd, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        env = os.environ | {
            "CHASE_HOME": str(home),
            "TERM": "xterm-256color",
            "COLORTERM": "truecolor",
        }
        self.began = perf_counter()
        self.process = subprocess.Popen(
            command, stdin=theirs, stdout=theirs, stderr=theirs, env=env, cwd=cwd or home
        )
        os.close(theirs)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.fd)

    def read(self, timeout):
        return os.read(self.fd, 1 << 20) if select.select([self.fd], [], [], timeout)[0] else b""

    def until(self, words, since=None):
        """Seconds until `words` are drawn."""
        seen = b""
        while words.encode() not in seen:
            if not (more := self.read(60)):
                raise TimeoutError(words)
            seen += more
        return perf_counter() - (since or self.began)

    def rest(self, quiet=0.3):
        while self.read(quiet):
            pass

    def send(self, key):
        os.write(self.fd, key.encode())
        return perf_counter()

    def answer(self, key):
        """Seconds from a key to the first thing drawn for it."""
        sent = self.send(key)
        self.read(10)
        return perf_counter() - sent

    def frames(self, key):
        """Frames a second over the animation that a key starts."""
        self.send(key)
        times = []
        while self.read(0.2):
            if not times or perf_counter() - times[-1] > 0.012:
                times.append(perf_counter())
        return (len(times) - 1) / (times[-1] - times[0])

    def cpu_seconds(self):
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text("ascii").split()[0]) for thread in threads) / 1e9

    def peak_mib(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text("ascii")
        return int(status.partition("VmHWM:")[2].split()[0]) / 1024
