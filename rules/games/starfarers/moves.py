"""The moves, as data. The sheet, the cards, the log and the reference are all drawn from these."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal

from rules.games.starfarers.stats import StatId
from rules.inputs import Folded
from rules.words import Text, _, _in

Band = Literal["full", "partial", "miss"]
MoveId = Literal[
    "face_trouble", "fight", "command", "work_a_device", "find_out", "bargain", "gain_insight", "resupply", "recruit"
]
PostId = Literal["navigation", "supply", "maintenance"]
TypedPost = Annotated[PostId, Folded]

FULL, PARTIAL = 10, 7
BANDS: dict[Band, str] = {"full": "10+", "partial": "7–9", "miss": "6−"}


def band_of(total: int) -> Band:
    return "full" if total >= FULL else "partial" if total >= PARTIAL else "miss"


@dataclass(frozen=True)
class Move:
    name: Text
    korean: str  # typed commands take either language
    stat: StatId | None
    when: Text
    full: Text
    partial: Text
    miss: Text
    options: Mapping[str, Text] = field(default_factory=dict)
    picks: Mapping[Band, int] = field(default_factory=dict)  # how many of the options each result gives

    def result(self, band: Band) -> Text:
        return {"full": self.full, "partial": self.partial, "miss": self.miss}[band]


_GMS_CALL = _("The GM says what happens.")

QUESTIONS = {
    "present": _("What is going on here?"),
    "past": _("What happened here lately?"),
    "future": _("What is about to happen?"),
    "threat": _("What is the greatest threat?"),
    "way": _("How can we get through this?"),
    "watch": _("What should I keep an eye on?"),
}
OFFERS = {
    "pay": _("Good pay"),
    "goal": _("A stated goal"),
    "share": _("A share of the takings"),
    "name": _("A good name"),
}

MOVES: dict[MoveId, Move] = {
    "face_trouble": Move(
        _("Face trouble"),
        "상황 대처",
        None,
        _("When danger looms. Your approach decides the stat."),
        _("You pull it off."),
        _("You pull it off, but with a complication, or only for now."),
        _GMS_CALL,
    ),
    "fight": Move(
        _in("starfarers", "Fight"),
        "전투",
        "might",
        _("When harm can go both ways."),
        _("You trade harm, and pick two."),
        _("You trade harm, and pick one."),
        _("You deal no harm, and either take some or land in trouble."),
        {"guard": _("Take 1 less harm"), "press": _("Deal 1 more harm"), "fix": _("Put the foe in a fix (+1 later)")},
        {"full": 2, "partial": 1},
    ),
    "command": Move(
        _in("starfarers", "Command"),
        "지휘",
        "charm",
        _("When you order followers into danger."),
        _("Your followers obey."),
        _("They obey, grudgingly: −1 to your next Command."),
        _("They defy you."),
    ),
    "work_a_device": Move(
        _("Work a device"),
        "물건 다루기",
        "handling",
        _("For what it was made to do, if you can guess that."),
        _("It works."),
        _("It works, with a side effect that you pick."),
        _GMS_CALL,
        {
            "attention": _("It draws unwanted attention or trouble"),
            "breaks": _("It breaks until repaired"),
            "rattled": _("−1 to your next roll"),
        },
        {"partial": 1},
    ),
    "find_out": Move(
        _("Find out"),
        "알아내기",
        "reason",
        _("When you study a scene or a situation."),
        _("Ask the GM three questions."),
        _("Ask the GM one question."),
        _("You waste time or resources."),
        QUESTIONS,
        {"full": 3, "partial": 1},
    ),
    "bargain": Move(
        _in("starfarers", "Bargain"),
        "교섭",
        "charm",
        _("When you hold something they want. Threats count."),
        _("They do it before they are paid."),
        _("They do it once they have payment, a higher price or a pledge."),
        _GMS_CALL,
    ),
    "gain_insight": Move(
        _("Gain insight"),
        "통찰 얻기",
        "weird",
        _("When you open your mind to the truly unknown."),
        _("The GM explains it in some detail. Answer honestly if asked anything back."),
        _("The GM gives an impression or a fragment. Answer honestly if asked anything back."),
        _("You get it wrong: −1 to your next roll."),
    ),
    "resupply": Move(
        _in("starfarers", "Resupply"),
        "보급",
        "charm",
        _("When you shop for fuel or rare goods."),
        _("You find it at a fair price."),
        _("It costs more, or you make do with a substitute."),
        _GMS_CALL,
        {"fuel": _("Take on fuel"), "goods": _("Buy the goods"), "pass": _("Buy nothing")},
        {"full": 1, "partial": 1},
    ),
    "recruit": Move(
        _in("starfarers", "Recruit"),
        "구인",
        None,
        _("When you put out word that you are hiring."),
        _("You have your pick of able hands."),
        _("Someone turns up who nearly fits."),
        _("Someone unsuitable insists on coming."),
        {"hire": _("Take them on"), "turn_down": _("Turn them down")},
        {"full": 1, "partial": 1, "miss": 1},
    ),
}

POSTS: dict[PostId, Move] = {
    "navigation": Move(
        _in("starfarers", "Navigation"),
        "항법",
        "reason",
        _("Plots the course."),
        _("A safe passage."),
        _("A long way round: you arrive late."),
        _("Danger on the way."),
    ),
    "supply": Move(
        _in("starfarers", "Supply"),
        "보급",
        "charm",
        _("Makes the stores last."),
        _("No fuel is lost."),
        _("It takes 1 fuel."),
        _("It takes 2 fuel."),
    ),
    "maintenance": Move(
        _in("starfarers", "Maintenance"),
        "정비",
        "handling",
        _("Keeps the engines running."),
        _("The ship holds up."),
        _("A small fault: you arrive late."),
        _("A serious fault."),
    ),
}

CRITICAL_OPTIONS = {
    "worse": _("1 more harm"),
    "dazed": _("−1 to the next Reason or Weird roll"),
    "winded": _("−1 to the next Might or Handling roll"),
}

#: Everything that a check or a side can be of.
NAMES: dict[str, Text] = {
    **{id: move.name for id, move in MOVES.items()},
    **{id: post.name for id, post in POSTS.items()},
    "clash": _in("starfarers", "Clash"),
    "critical_hit": _in("starfarers", "Critical hit"),
    "jump": _("Faster-than-light travel"),
    "recover": _in("starfarers", "Recover"),
}


def options_of(move: str) -> Mapping[str, Text]:
    return next((each.options for id, each in MOVES.items() if id == move), CRITICAL_OPTIONS)
