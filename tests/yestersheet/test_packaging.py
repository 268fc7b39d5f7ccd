import os
import re
import subprocess
import sys
import venv

import httpx
import pytest

from tests.yestersheet.shell import ROOT, SAMPLES, Shell


@pytest.mark.packaging
def test_a_wheel_installed_elsewhere_serves_a_styled_korean_page(tmp_path):
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT], check=True)
    [wheel] = tmp_path.glob("*.whl")
    venv.create(tmp_path / "env", symlinks=os.name != "nt")
    install = ["install", "--no-compile", "--constraint", "constraints.txt", wheel]
    subprocess.run([*pip, "--python", tmp_path / "env", *install], cwd=ROOT, check=True)
    shell = Shell(tmp_path, [tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin") / "yestersheet"])

    assert shell.last_line("validate", SAMPLES / "legal.json").endswith(": legal")
    with shell.serving() as server, httpx.Client(base_url=server.url, headers={"Accept-Language": "ko"}) as browser:
        page = browser.get("/").raise_for_status().text
        assert '<html lang="ko"' in page
        assert "캠페인" in page
        files = re.findall(r'(?:href|src)="(/static/[^"]+)"', page)
        assert "text/css" in {
            browser.get(file).raise_for_status().headers["content-type"].split(";")[0] for file in files
        }
