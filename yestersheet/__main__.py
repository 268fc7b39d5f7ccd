import sys

from yestersheet.cli import main

sys.exit(main())
