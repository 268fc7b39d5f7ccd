#!/usr/bin/env python3
"""Django's commands, for developers. Hosts use `yestersheet serve`."""

import os
import subprocess
import sys
from pathlib import Path

from django.core.management import execute_from_command_line


def main() -> None:
    if sys.argv[1:2] == ["test"]:
        # The tests are pytest's: Django's own runner would find none of them, and report success.
        sys.exit(subprocess.call([sys.executable, "-m", "pytest", *sys.argv[2:]], cwd=Path(__file__).parent))
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "yestersheet.settings")
    if "--deploy" not in sys.argv:  # that checks the settings as `yestersheet serve` would have them
        os.environ.setdefault("YESTERSHEET_DEBUG", "1")
    execute_from_command_line(sys.argv)


if __name__ == "__main__":
    main()
