"""Starting the real window on an X server, and driving it with xdotool."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import partial

import numpy as np
from PIL import ImageGrab


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


class Desktop:
    def __init__(self, display, python=sys.executable):
        self.display, self.python = display, python
        self.env = os.environ | {"DISPLAY": display, "SDL_VIDEODRIVER": "x11"}

    def run(self, *words):
        command = list(map(str, words))
        return subprocess.run(command, env=self.env, capture_output=True, text=True, timeout=30)

    def xdotool(self, *words):
        return self.run("xdotool", *words).stdout

    def coloured(self, colour, box):
        pixels = np.asarray(ImageGrab.grab(box, xdisplay=self.display)).astype(int)
        return (np.abs(pixels - colour).max(axis=2) < 8).mean()

    @contextmanager
    def started(self, *arguments):
        """The process, once its window has drawn, is at the top left and has the keyboard."""
        command, pipes = [self.python, *map(str, arguments)], subprocess.PIPE
        as_in_a_terminal = partial(signal.signal, signal.SIGHUP, signal.SIG_DFL)  # even under nohup
        with subprocess.Popen(
            command, env=self.env, stdout=pipes, stderr=pipes, preexec_fn=as_in_a_terminal
        ) as process:
            try:
                search = "search", "--sync", "--onlyvisible", "--pid", process.pid
                self.window = window = self.xdotool(*search).split()[0]
                self.xdotool("windowmove", "--sync", window, 0, 0, "windowfocus", "--sync", window)
                eventually(lambda: self.coloured((0, 0, 0), (0, 0, 40, 40)) < 0.5)
                yield process
            finally:
                process.kill()
