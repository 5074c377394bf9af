"""Runs the examples in the manual and in the docstrings."""

import doctest
import re
import subprocess
import sys

import pytest
from samples import ROOT

import dlxs


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def pages_with(language):
    pages = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
    return [pytest.param(page, id=page.name) for page in pages if blocks(page, language)]


@pytest.mark.parametrize("page", pages_with("pycon"))
def test_sessions_print_what_the_page_shows(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    session = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(session, {}, page.name, None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted and not failed


@pytest.mark.parametrize("page", pages_with("python"))
def test_scripts_run(page, tmp_path):
    for script in blocks(page, "python"):
        (tmp_path / "example.py").write_text(script)
        subprocess.run([sys.executable, "example.py"], cwd=tmp_path, check=True)


@pytest.mark.parametrize("module", [dlxs, dlxs.cover, dlxs.tile])
def test_docstrings(module):
    failed, attempted = doctest.testmod(module)
    assert attempted and not failed
