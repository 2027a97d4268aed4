import doctest
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]
WITH_EXAMPLES = [page for page in PAGES if ">>>" in page.read_text(encoding="utf-8")]


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_the_examples_run(page):
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert tried
    assert not failed


def test_links_between_pages_lead_somewhere():
    links = [
        page.parent / target
        for page in PAGES
        for target in re.findall(r"\]\(([\w./-]+\.(?:md|png))", page.read_text(encoding="utf-8"))
    ]
    assert links
    assert [link for link in links if not link.exists()] == []


@pytest.mark.skipif(not shutil.which("runuser", path="/usr/sbin:/sbin"), reason="Linux only")
def test_the_nightly_jobs_find_their_programs_under_cron():
    page = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    blocks = [block for block in page.split("```") if re.search(r"#!/bin/sh|\* \* \* root", block)]
    assert len(blocks) == 2
    for block in blocks:
        settings = re.findall(r"^PATH=\S+", block, re.MULTILINE)
        script = "; ".join([*settings, "command -v runuser"])
        assert (
            subprocess.run(["/bin/sh", "-c", script], env={"PATH": "/usr/bin:/bin"}).returncode == 0
        )
