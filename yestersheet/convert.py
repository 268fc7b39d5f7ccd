"""`yestersheet convert`: a character file for another tool, with no database and no data folder."""

import sys
from argparse import Namespace

from rules.abroad.portrayal import portray
from rules.files import open_file, read_file
from rules.games import game
from rules.refusals import Refused
from rules.words import _
from sheets.files.formats import FORMATS
from yestersheet.console import CommandFailed, write_in
from yestersheet.validate import UNREADABLE, cannot_read, contents


def convert(options: Namespace) -> int:
    try:
        file = read_file(contents(options.file))
        system = game(file.game)
        opened = open_file(file, system, system.preset())
    except (OSError, Refused) as error:
        print(cannot_read(options.file, error), file=sys.stderr)
        return UNREADABLE

    # What is written is UTF-8, so it can be in a language that this terminal cannot show.
    write_in(options.wanted_lang)
    format = FORMATS[options.to]
    written = format.write(portray(file, opened.sheet, system, system.preset()))
    write_in(options.lang)

    if isinstance(written, str) and not options.output:
        sys.stdout.buffer.write(written.encode())
        return 0
    output = options.output or options.file.with_suffix(format.suffix)
    try:
        if output.exists() and output.samefile(options.file):
            raise CommandFailed(_("{file} is the character file itself. Give another name.", file=str(output)))
        # A file that nobody named is never overwritten.
        with output.open("wb" if options.output else "xb") as out:
            out.write(written.encode() if isinstance(written, str) else written)
    except OSError as error:
        raise CommandFailed(_("{file}: cannot be written. {reason}", file=str(output), reason=error.strerror)) from None
    if not options.output:
        print(output)
    return 0
