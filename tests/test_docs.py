"""The manual's examples run: `python` blocks as doctests, `console` blocks in a shell."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PROGRESS = re.compile(r"^(Compiling .*|.+: [\d,]+( of [\d,]+)?)\n", re.M)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def check_console(block):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for command, expected in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
        done = subprocess.run(
            command, shell=True, capture_output=True, text=True, env={**os.environ, "PATH": path}
        )
        assert "Traceback" not in done.stderr, done.stderr
        # A page may show a command's notes and errors, or leave them out.
        notes = re.sub(PROGRESS, "", done.stderr)
        shown = [done.stdout, done.stdout + notes, notes + done.stdout]
        shown = shown[1:] if done.returncode > 1 else shown
        matches = [doctest.OutputChecker().check_output(expected, text, FLAGS) for text in shown]
        assert any(matches), f"$ {command}\n{shown[-1]}"


def check_python(block, names, page):
    test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
    assert test.examples, f"a python block without >>> would not run:\n{block}"
    assert doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed == 0
    names.update(test.globs)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_give_what_they_show(page, tmp_path, monkeypatch, fixtures):
    shutil.copytree(fixtures, tmp_path / "fixtures")
    monkeypatch.chdir(tmp_path)
    names = {}
    blocks = re.findall(r"^```(python|console)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)
    for language, block in blocks:
        if language == "python":
            check_python(block, names, page)
        else:
            check_console(block)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    text = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.S)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", text)
    assert [target for target in targets if not (page.parent / target).exists()] == []
