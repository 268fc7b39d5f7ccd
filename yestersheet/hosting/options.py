"""The command line's options for hosts."""

import os
import re
from argparse import ArgumentParser, ArgumentTypeError
from ipaddress import ip_network
from pathlib import Path

from rules.words import _

MOST_WORKERS = 64


def for_serve(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--host", default="127.0.0.1", help=str(_("0.0.0.0 lets other devices in (default: this computer only)"))
    )
    parser.add_argument(
        "--share", action="store_true", help=str(_("let players in from anywhere, through cloudflared"))
    )
    parser.add_argument(
        "--workers", type=workers, default=1, metavar="N", help=str(_("serve from several processes (PostgreSQL only)"))
    )
    parser.add_argument(
        "--trusted-proxies",
        type=networks,
        default=os.environ.get("YESTERSHEET_TRUSTED_PROXIES", ""),
        metavar="ADDRESSES",
        help=str(_("the reverse proxies whose X-Forwarded-For and X-Forwarded-Proto are believed")),
    )
    parser.add_argument(
        "--log",
        type=log_level,
        default=os.environ.get("YESTERSHEET_LOG") or "problems",
        metavar="problems|requests",
        help=str(_("what to log (default: problems)")),
    )


def for_backup(parser: ArgumentParser) -> None:
    parser.add_argument("out", metavar="OUT", help=str(_("a file, or a folder to put a dated file in")))


def for_restore(parser: ArgumentParser) -> None:
    parser.add_argument("source", metavar="IN", type=Path, help=str(_("a file that backup wrote")))
    parser.add_argument("--force", action="store_true", help=str(_("replace the data that is here")))


def workers(text: str) -> int:
    if not re.fullmatch("[0-9]{1,2}", text) or not 1 <= int(text) <= MOST_WORKERS:
        raise ArgumentTypeError(_("Give a number of workers from 1 to {most}.", most=MOST_WORKERS))
    return int(text)


def networks(text: str) -> list[str]:
    try:
        return [str(ip_network(each, strict=False)) for each in text.replace(",", " ").split()]
    except ValueError as error:
        raise ArgumentTypeError(_("Give addresses or networks, such as 127.0.0.1,10.0.0.0/8.")) from error


def log_level(text: str) -> str:
    if text not in ("problems", "requests"):
        raise ArgumentTypeError(_("Choose problems or requests."))
    return text
