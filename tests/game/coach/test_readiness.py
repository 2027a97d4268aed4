import os
from pathlib import Path
from threading import Event, Lock

import pytest

from game.coach import is_ready, readiness, warm_up

pytestmark = pytest.mark.usefixtures("not_ready")


def test_warm_up_returns_at_once_and_compiles_once(monkeypatch):
    compiled, runs = Event(), []
    monkeypatch.setattr(readiness, "_started", Lock())
    monkeypatch.setattr(readiness, "_compile_apart", lambda: runs.append(compiled.wait(60)))
    warm_up()
    warm_up()
    assert not is_ready()
    compiled.set()
    assert readiness._ready.wait(300)
    assert runs == [True]


def test_the_child_process_compiles():
    assert readiness._compile_apart() == 0


def test_with_nowhere_to_cache_a_temporary_folder_serves(monkeypatch):
    folders = []

    def compile_apart():
        folders.append(os.environ["NUMBA_CACHE_DIR"])
        return 0 if folders[-1] else readiness.NOWHERE_TO_CACHE

    readiness.import_module("game.coach.simulation.weighing")  # before the folder is changed
    monkeypatch.setenv("NUMBA_CACHE_DIR", "")
    monkeypatch.setattr(readiness, "_compile_apart", compile_apart)
    readiness._prepare()
    assert is_ready()
    assert len(folders) == 2
    assert not Path(folders[1]).exists()


def test_a_failure_is_logged_and_leaves_the_principles(monkeypatch, caplog):
    monkeypatch.setattr(readiness, "_compile_apart", lambda: 1)
    monkeypatch.setattr(readiness, "import_module", lambda *name: 1 / 0)
    readiness._prepare()
    assert not is_ready()
    assert "advice will come from principles" in caplog.text
