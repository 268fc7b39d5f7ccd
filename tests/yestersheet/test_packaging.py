"""Each way of getting Yestersheet ends at a styled, Korean page. The git ones see only what is committed."""

import os
import re
import subprocess
import sys

import httpx
import pytest

from tests.yestersheet.installing import from_a_wheel, installed
from tests.yestersheet.shell import ROOT, SAMPLES

pytestmark = pytest.mark.packaging
needs_git = pytest.mark.skipif(not (ROOT / ".git").exists(), reason="This is not a git checkout.")


def assert_styled_and_korean(server):
    with httpx.Client(base_url=server.url, headers={"Accept-Language": "ko"}) as browser:
        page = browser.get("/").raise_for_status().text
        assert '<html lang="ko"' in page
        assert "캠페인" in page
        files = re.findall(r'(?:href|src)="(/static/[^"]+)"', page)
        assert "text/css" in {
            browser.get(file).raise_for_status().headers["content-type"].split(";")[0] for file in files
        }


def test_a_wheel_installed_elsewhere(tmp_path):
    shell = from_a_wheel(tmp_path)
    assert shell.last_line("validate", SAMPLES / "legal.json").endswith(": legal")
    with shell.serving() as server:
        assert_styled_and_korean(server)


@needs_git
def test_an_install_from_a_git_url(tmp_path):
    with installed(f"git+{ROOT.as_uri()}", tmp_path).serving() as server:
        assert_styled_and_korean(server)


@needs_git
def test_scripts_serve_in_a_fresh_clone(shell):
    clone = shell.home / "새 폴더"
    subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
    del shell.env["PYTHONPATH"]
    shell.env["HOME"] = os.environ.get("HOME", "")  # pip's own settings and cache are there
    with shell.serving(by=[sys.executable, clone / "scripts" / "serve"]) as server:
        assert_styled_and_korean(server)
    assert subprocess.check_output(["git", "status", "--porcelain"], cwd=clone) == b""
