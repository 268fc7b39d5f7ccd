"""Files that players keep for years. Never edit one in `frozen/`: when the format changes, add the next version's."""

import json
import unicodedata
from pathlib import Path

import pytest

from rules.files import open_file, problems_in, read_file
from rules.games import all_games, game
from tests.cast import Cast

FROZEN = sorted((Path(__file__).parent / "frozen").glob("*.json"))
KOREAN = {
    "vigor": "체력",
    "melee": "근접 전투",
    "might": "힘",
    "warfare": "무용",
    "base_damage": "기본피해",
    "health": "체력",
}
FULL_WIDTH = str.maketrans("0123456789-", "０１２３４５６７８９－")

each_file = pytest.mark.parametrize("path", FROZEN, ids=lambda path: path.stem)


def holds(now, then):
    """Whether everything in `then` is still there. A later version may add fields."""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def as_typed(node):
    if isinstance(node, dict):
        return {KOREAN.get(name, f" {name.title()} "): as_typed(value) for name, value in node.items()}
    if isinstance(node, list):
        return [as_typed(each) for each in node]
    return f" {node}".translate(FULL_WIDTH) if type(node) is int else node


def meaning(data):
    file = read_file(data)
    system = game(file.game)
    return file.model_dump(exclude={"sheet"}), open_file(file, system, system.preset())


def test_every_game_has_one():
    assert {read_file(path.read_bytes()).game for path in FROZEN} == all_games().keys()


@each_file
def test_it_still_opens_with_nothing_lost(db, path):
    then = json.loads(path.read_bytes())
    owner = Cast(then["game"]).owner
    now = owner.read(f"characters/{owner.upload(then)}/export/file/")
    assert holds(now, then | {"version": now["version"]})
    assert problems_in(path.read_bytes()) == []


@each_file
def test_typed_by_hand_and_saved_on_windows_it_means_the_same(path):
    text = json.dumps(as_typed(json.loads(path.read_bytes())), ensure_ascii=False, indent=1)
    saved = unicodedata.normalize("NFD", text).replace("\n", "\r\n").encode("utf-16")
    assert meaning(saved) == meaning(path.read_bytes())
