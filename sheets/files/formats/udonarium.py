"""The zip that Udonarium takes when it is dropped on the table."""

import re
from collections.abc import Iterable
from io import BytesIO
from xml.etree.ElementTree import Element, SubElement, indent, tostring
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from rules.abroad.portrayal import Portrayal
from rules.abroad.shape import Value
from rules.words import _
from sheets.files.formats import palette, text

# Udonarium finds an element by its name alone, at any depth, so no label may be one of its own.
_ITS_OWN = ("character", "image", "imageIdentifier", "common", "name", "size", "detail")
_NOT_XML = re.compile("[\ufffe\uffff]")


def write(who: Portrayal) -> bytes:
    zipped = BytesIO()
    with ZipFile(zipped, "w") as archive:
        archive.writestr(ZipInfo("data.xml"), _xml(who), ZIP_DEFLATED)
    return zipped.getvalue()


def _xml(who: Portrayal) -> str:
    labels = palette.Labels(who, _ITS_OWN)
    root = Element("character", {"location.name": "table", "location.x": "0", "location.y": "0", "posZ": "0"})
    character = _data(root, "character")
    _data(_data(character, "image"), "imageIdentifier", type="image")
    common = _data(character, "common")
    _data(common, "name", who.name)
    _data(common, "size", 1)
    _fill(_data(character, "detail"), who, labels)
    SubElement(root, "chat-palette", dicebot=who.sheet.dice_bot).text = palette.commands(who, labels)
    indent(root)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + _NOT_XML.sub("", tostring(root, encoding="unicode")) + "\n"


def _fill(detail: Element, who: Portrayal, labels: palette.Labels) -> None:
    def add_values(group: Element, values: Iterable[Value]) -> None:
        for value in values:
            _data(group, labels[value], value.value)

    standing = _data(detail, labels.new(_("Gauges")))
    for gauge in who.sheet.gauges:
        if gauge.most is None:
            _data(standing, labels[gauge], gauge.current)
        else:
            _data(standing, labels[gauge], gauge.most, type="numberResource", currentValue=str(gauge.current))
    add_values(standing, [fact for fact in who.facts if fact in labels])
    for values in who.sheet.values:
        if shown := [value for value in values.values if value in labels]:
            add_values(_data(detail, labels.new(values.title)), shown)
    for title, entries in [*((each.title, each.entries) for each in who.sheet.entries), (_("Story"), who.notes)]:
        if entries:
            group = _data(detail, labels.new(title))
            for entry in entries:
                _data(group, labels.new(entry.name), text.about(entry), type="note")


def _data(parent: Element, name: str, value: object = "", **attributes: str) -> Element:
    element = SubElement(parent, "data", attributes, name=name)
    element.text = str(value)
    return element
