"""Where the packages of tests/package.json are: in the virtual environment, so every checkout that uses it has them."""

import shutil
import sys
from pathlib import Path

HOME = Path(sys.prefix)
_ADVICE = "scripts/test installs it."


def package(name: str) -> Path:
    folder = HOME / "npm" / "node_modules" / name
    assert folder.is_dir(), f"The npm package {name} is not in {folder.parent}. {_ADVICE}"
    return folder


def node() -> str:
    program = shutil.which("node") or shutil.which("node", path=HOME / "node" / "bin")
    assert program, f"Node.js is not on the PATH. {_ADVICE}"
    return program
