"""`yestersheet campaigns` and `yestersheet token`: the ways in for whoever has the keys to this machine.

Models are imported inside the functions, because they load only once the options have set Django up.
"""

from argparse import Namespace
from typing import TYPE_CHECKING

from rules.words import _
from yestersheet.console import CommandFailed
from yestersheet.data import data_dir
from yestersheet.database import on_postgresql, open_database

if TYPE_CHECKING:
    from campaigns.models import Campaign


def campaigns(options: Namespace) -> int:
    if not on_postgresql() and not data_dir().exists():  # perhaps mistyped, so it is not made
        raise CommandFailed(_("There is no data folder at {path}. Check --data-dir.", path=data_dir()))
    open_database(options.lang)
    from campaigns.models import Campaign
    from campaigns.seating import recovery_path

    real = list(Campaign.objects.exclude(kind="sample").order_by("created_at"))
    if options.recover is None:
        if not real:
            print(_("There are no campaigns yet."))
        for campaign in real:
            alone = f"  ({_('a character built alone')})" if campaign.kind == "personal" else ""
            print(f"{campaign.id}  {campaign.created_at:%Y-%m-%d}  {campaign.game}  {_title(campaign)}{alone}")
        return 0

    start = options.recover.strip().lower()
    matches = [campaign for campaign in real if start and str(campaign.id).startswith(start)]
    if not matches:
        raise CommandFailed(_("No campaign has the id {id}. Leave out --recover to list them.", id=options.recover))
    if len(matches) > 1:
        raise CommandFailed(_("Several campaigns have an id that starts with {id}. Give more of it.", id=start))
    print(_("This link opens the GM's seat in {name}, once. Keep it to yourself.", name=_title(matches[0])))
    print(_("If you reach Yestersheet at another address, put that in place of the link's first part."))
    print((options.public_url or f"http://localhost:{options.port}") + recovery_path(matches[0]))
    return 0


def _title(campaign: "Campaign") -> str:
    """As on the home page. A table for one is named after its game, so only its characters tell it from the rest."""
    if campaign.kind != "personal":
        return campaign.name
    return ", ".join(campaign.characters.exclude(status="npc").values_list("name", flat=True)) or campaign.name


def token(options: Namespace) -> int:
    open_database(options.lang)
    from accounts.models import Token

    secret = Token.objects.issue(options.name)
    print(_("A new API token for {name}. It will not be shown again:", name=options.name))
    print(secret)
    return 0
