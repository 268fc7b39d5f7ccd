"""A whole campaign as one zip, holding what its GM may see."""

import json
from collections.abc import Iterable, Iterator
from io import BytesIO
from uuid import UUID
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.utils import timezone

from campaigns.models import CampaignNote
from rules.files import CharacterFile
from rules.inputs import fold
from sheets.api.replies import character_detail, log_event
from sheets.models import Portrait
from sheets.screen import Screen
from sheets.snapshot import Snapshot
from sheets.story.downloads import file_name
from sheets.story.lines import Log, in_batches
from sheets.story.replay import Choices, Replay

_NOTES = {CampaignNote.SHARED: "notes/shared.txt", CampaignNote.PRIVATE: "notes/gm.txt"}


class _Pipe(BytesIO):
    """What a zip is written into, and emptied from as it goes."""

    def tell(self) -> int:
        raise OSError  # which tells `ZipFile` never to go back

    def drain(self) -> bytes:
        written = self.getvalue()
        self.truncate(self.seek(0))
        return written


def bundle(log: Log) -> Iterator[bytes]:
    pipe = _Pipe()
    with ZipFile(pipe, "w") as zipped:
        for name, parts in _files(log):
            entry = ZipInfo(name, timezone.now().timetuple()[:6])
            entry.compress_type = ZIP_DEFLATED
            with zipped.open(entry, "w") as file:
                for part in parts:
                    file.write(part.encode() if isinstance(part, str) else part)
                    yield pipe.drain()
    yield pipe.drain()


def _files(log: Log) -> Iterator[tuple[str, Iterable[str | bytes]]]:
    screen, snapshot = log.screen, log.snapshot
    listed, taken = [], set[str]()
    for character in screen.table.characters.values():
        stem = f"{'npcs' if character.is_npc else 'characters'}/{file_name(character.name)}"
        names = (f"{stem}.json", *(f"{stem} {number}.json" for number in range(2, len(taken) + 2)))
        name = next(each for each in names if fold(each) not in taken)
        taken.add(fold(name))
        listed.append(character.model_dump(include={"id", "name", "owner", "status", "hidden"}) | {"file": name})
        watching = Snapshot(snapshot.campaign, snapshot.seats, snapshot.table, {character.id})
        detail = character_detail(Screen(watching, log.seat, {"character": character.id}))
        yield name, [detail.model_dump_json(include=set(CharacterFile.model_fields), indent=2)]
        if portrait := Portrait.objects.filter(pk=UUID(character.id)).first():
            yield f"{name.removesuffix('.json')}.webp", [bytes(portrait.image)]

    table = screen.table.model_dump(mode="json", include={"seats", "clock", "settings", "state"})
    about = {"name": screen.name, "game": screen.game.slug, "characters": listed} | table
    yield "campaign.json", [json.dumps(about, ensure_ascii=False, indent=2)]
    for field, note in screen.campaign_notes.items():
        yield _NOTES[field], [note.text]
    yield "log.html", Replay(log, Choices(table_talk=True, bookkeeping=True, whispers=True)).html()
    events = in_batches(log.events().select_related("actor"))
    yield "log.jsonl", (f"{log_event(event).model_dump_json()}\n" for event in events)
