"""The copy that pip installs, run outside the checkout. INSTALLED names its folder of scripts."""

import os
import subprocess
from pathlib import Path

import pytest

from tests.coursework.support import ASTAR
from tests.installed.manual import ROOT, commands_in, in_every_page, programs_in
from tests.installed.samples import write_inputs
from tests.support.desktop import Desktop
from tests.support.xserver import x_server
from visualiser.cli.main import COMMANDS

SCRIPTS = Path(os.environ["INSTALLED"])
PYTHON, VISUALISER = SCRIPTS / "python", SCRIPTS / "visualiser"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)


def output_of(*command):
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stdout + done.stderr
    return done.stdout


def open_and_quit(*arguments):
    with x_server() as display, (desktop := Desktop(display, PYTHON)).started(*arguments) as window:
        desktop.xdotool("key", "ctrl+q")
        errors = window.communicate(timeout=30)[1].decode()
        assert window.returncode == 0 and "Traceback" not in errors, errors


def test_it_is_not_the_checkout_that_runs():
    path = Path(output_of(PYTHON, "-c", "import visualiser; print(visualiser.__file__)").strip())
    assert "site-packages" in path.parts and not path.is_relative_to(ROOT)


def test_commands_are_found_in_blocks_and_in_sentences():
    page = 'Run `visualiser\ntour`.\n```sh\n$ visualiser solve SOURCE [options] -s "[1]"\n```'
    assert list(commands_in(page)) == [("solve", "romania", "-s", "[1]"), ("tour",)]


@pytest.mark.parametrize("arguments", in_every_page(commands_in), ids=" ".join)
def test_each_command_in_the_manual(arguments, tmp_path):
    outputs = write_inputs(tmp_path, arguments)
    if "--help" in arguments or {*arguments[:1]} & {*COMMANDS} - {"window"}:
        printed = output_of(VISUALISER, *arguments)
        written = [path for path in outputs if path.exists() and path.stat().st_size]
        assert printed or (outputs and written == outputs)
    else:
        open_and_quit(VISUALISER, *arguments)


@pytest.mark.parametrize("program", in_every_page(programs_in), ids=lambda code: code[:60])
def test_each_program_in_the_manual(program):
    Path("example.py").write_text(program, "utf-8")
    if "\nshow(" in program:
        open_and_quit("example.py")
    else:
        output_of(PYTHON, "example.py")


def test_your_code_is_the_users_file():
    Path("mine.py").write_text(ASTAR)
    output_of(VISUALISER, "render", "romania", "-a", "mine.py", "--step", "2", "-o", "a.svg")
    assert "mine.py, line 8" in Path("a.svg").read_text("utf-8")
