"""The `yestersheet` command: its options, and how it ends."""

import os
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from pathlib import Path
from urllib.parse import urlsplit

from rules.refusals import Refused
from rules.words import Text, _
from sheets.files.formats import FORMATS
from yestersheet.console import LANGUAGES, CommandFailed, default_language, speak
from yestersheet.convert import convert
from yestersheet.hosting.access import campaigns, token
from yestersheet.hosting.backups import backup, restore
from yestersheet.hosting.options import for_backup, for_restore, for_serve
from yestersheet.hosting.serve import serve
from yestersheet.validate import validate


def main(arguments: Sequence[str] | None = None) -> int:
    # The language is read first, and from anywhere in the line, since the help and the errors are in it too.
    early, rest = language_parser().parse_known_args(arguments)
    wanted = early.lang or default_language()
    language = speak(wanted)
    options = parser().parse_args(rest, Namespace(data_dir=None))
    options.lang, options.wanted_lang = language, wanted
    if options.data_dir:
        os.environ["YESTERSHEET_DATA_DIR"] = options.data_dir
    try:
        return int(options.run(options))
    except (CommandFailed, Refused) as error:
        print(error.refusal.message if isinstance(error, Refused) else error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def language_parser() -> ArgumentParser:
    parser = ArgumentParser(prog="yestersheet", add_help=False)
    parser.add_argument("--lang", choices=LANGUAGES, help=str(_("the language of these messages")))
    return parser


def parser() -> ArgumentParser:
    language = language_parser()
    about = _("A live character sheet for tabletop role-playing groups.")
    root = ArgumentParser(prog="yestersheet", description=str(about), parents=[language])
    commands = root.add_subparsers(required=True, metavar="COMMAND")

    def command(run: Callable[[Namespace], int], summary: Text, *shared: ArgumentParser) -> ArgumentParser:
        added = commands.add_parser(
            run.__name__, help=str(summary), description=str(summary), parents=[*shared, language]
        )
        added.set_defaults(run=run)
        return added

    data = ArgumentParser(add_help=False)
    data.add_argument("--data-dir", metavar="DIR", help=str(_("the folder for the database and the secret key")))
    address = ArgumentParser(add_help=False)
    address.add_argument("--port", type=port, default=8000, help=str(_("the server's port (default: 8000)")))
    address.add_argument(
        "--public-url",
        type=public_url,
        default=os.environ.get("YESTERSHEET_PUBLIC_URL") or None,
        metavar="URL",
        help=str(_("the address to put in invites and links")),
    )

    for_serve(command(serve, _("start the server"), address, data))
    for_backup(command(backup, _("copy everything to one file, even while serving"), data))
    for_restore(command(restore, _("bring back a backup"), data))
    command(campaigns, _("list the campaigns, or get back into one"), address, data).add_argument(
        "--recover", metavar="ID", help=str(_("print a one-time link to the GM's seat; the start of an id is enough"))
    )
    command(token, _("print a new API token"), data).add_argument(
        "name", metavar="NAME", help=str(_("the account, which is created if need be"))
    )
    command(validate, _("check character files against the rules")).add_argument(
        "files",
        metavar="FILE",
        type=Path,
        nargs="+",
        help=str(_("exit code 0: legal, 1: breaks a rule, 2: unreadable")),
    )
    converting = command(convert, _("convert a character file for another tool"))
    converting.add_argument("file", metavar="FILE", type=Path, help=str(_("a character file")))
    converting.add_argument("--to", required=True, type=str.lower, choices=FORMATS, help=str(_("the format to write")))
    converting.add_argument(
        "-o",
        "--output",
        metavar="OUT",
        type=Path,
        help=str(_("the file to write (default: standard output, for text)")),
    )
    return root


def port(text: str) -> int:
    if not re.fullmatch("[0-9]{1,5}", text) or int(text) > 65535:
        raise ArgumentTypeError(_("A port is a number from 0 to 65535."))
    return int(text)


def public_url(text: str) -> str:
    """Spell the address as a browser spells its Origin header, with which it will be compared."""
    wrong = ArgumentTypeError(_("Give an address such as https://table.example.com, with no path after it."))
    try:
        url = urlsplit(text.strip())
        host, number = (url.hostname or "").encode("idna").decode("ascii"), url.port
    except ValueError as error:
        raise wrong from error
    extras = url.path.strip("/") or url.query or url.fragment or "@" in url.netloc
    if url.scheme not in ("http", "https") or extras or not re.fullmatch(r"[\w.:-]+", host):
        raise wrong
    host = f"[{host}]" if ":" in host else host
    usual = number in (None, {"http": 80, "https": 443}[url.scheme])
    return f"{url.scheme}://{host}" if usual else f"{url.scheme}://{host}:{number}"
