"""The system's file dialog. It runs in a process of its own, apart from the window's toolkit."""

import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from visualiser.app.jobs import Job
from visualiser.files.examples import PACKAGE


def choose_files(job: Job, title: str, suffix: str | None, folder: Path) -> list[str] | None:
    """Files to open, or with a suffix one to save. None means that this system has no dialog."""
    command = [sys.executable, "-P", "-m", __name__, title, suffix or ""]
    env = os.environ | {"PYTHONPATH": str(PACKAGE.parent)}
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=env, cwd=folder
    ) as child:
        while not job.cancelled.is_set():
            with suppress(subprocess.TimeoutExpired):
                printed = child.communicate(timeout=0.05)[0]
                return None if child.returncode else list(json.loads(printed))
        child.kill()
    return []


def show_dialog(title: str, suffix: str) -> None:
    import xdialog

    if xdialog.dialogs.__name__.endswith("tk_dialogs"):
        import tkinter

        tkinter.Tk().withdraw()
    if suffix:
        chosen = [xdialog.save_file(title, [(f"{suffix} files", f"*{suffix}")])]
    else:
        chosen = xdialog.open_file(title, multiple=True)
    print(json.dumps([name for name in chosen or () if name]))


if __name__ == "__main__":
    show_dialog(*sys.argv[1:])
