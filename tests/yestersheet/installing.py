"""Installs Yestersheet as a host would, in an environment of its own."""

import os
import subprocess
import sys
import venv

from tests.yestersheet.shell import ROOT, Shell

PIP = [sys.executable, "-m", "pip", "--quiet"]


def installed(what, folder):
    venv.create(folder / "env", symlinks=os.name != "nt")
    install = ["install", "--no-compile", "--constraint", "constraints.txt", what]
    subprocess.run([*PIP, "--python", folder / "env", *install], cwd=ROOT, check=True)
    return Shell(folder, [folder / "env" / ("Scripts" if os.name == "nt" else "bin") / "yestersheet"])


def from_a_wheel(folder):
    subprocess.run([*PIP, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
    [wheel] = folder.glob("*.whl")
    return installed(wheel, folder)
