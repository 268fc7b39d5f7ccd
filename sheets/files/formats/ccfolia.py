"""The JSON that Ccfolia takes from the clipboard."""

import json

from rules.abroad.portrayal import Portrayal
from sheets.files.formats import palette, text


def write(who: Portrayal) -> str:
    labels = palette.Labels(who)
    data = {
        "name": who.name,
        "memo": "\n\n".join(filter(None, [who.concept, text.prose(who)])),
        "initiative": 0,
        "externalUrl": who.url,
        "color": who.sheet.colour,
        "status": [{"label": labels[each], "value": each.current, "max": each.most or 0} for each in who.sheet.gauges],
        "params": [{"label": labels[each], "value": str(each.value)} for each in labels.shown],
        "commands": palette.commands(who, labels),
    }
    return json.dumps({"kind": "character", "data": data}, ensure_ascii=False) + "\n"
