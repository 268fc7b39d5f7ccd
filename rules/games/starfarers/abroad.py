"""A sheet for paper and for other tools."""

from rules.abroad.shape import Described, Entries, Entry, Gauge, Roll, Value, Values
from rules.games.starfarers.modifiers import KINDS, name_of
from rules.games.starfarers.moves import BANDS, MOVES, NAMES, POSTS, QUESTIONS, Move
from rules.games.starfarers.settings import Settings
from rules.games.starfarers.sheet import Sheet
from rules.games.starfarers.stats import STATS, signed
from rules.words import _, _in


def describe(sheet: Sheet, rules: Settings) -> Described:
    stats = {
        id: Value(stat.name, sheet.score(id), stat.approach, signed=True, unchosen=id not in sheet.stats)
        for id, stat in STATS.items()
    }
    moves = [move for id, move in MOVES.items() if rules.allows(id)]
    posts = list(POSTS.values()) if rules.jump else []
    harm = _in("starfarers", "Harm")
    weapons = [Entry(each.name or _in("starfarers", "Weapons"), [f"{harm} {each.harm}"]) for each in sheet.weapons]
    modifiers = [
        Entry(
            f"{signed(each.amount)} {name_of(each.kind, each.amount, each.note)}",
            [QUESTIONS.get(each.question or "", each.note), KINDS[each.kind].when],
        )
        for each in sheet.modifiers
    ]
    protection = [Value(_in("starfarers", "Armour"), sheet.armour), Value(_in("starfarers", "Shield"), sheet.shield)]
    return Described(
        facts=protection,
        gauges=[Gauge(harm, sheet.harm, rules.most_harm, boxes=rules.most_harm, fills=True)],
        values=[Values(_in("starfarers", "Stats"), list(stats.values()))],
        entries=[
            Entries(_in("starfarers", "Weapons"), weapons, room=3),
            Entries(
                _in("starfarers", "Followers"), [Entry(each.name, [each.note]) for each in sheet.followers], room=3
            ),
            Entries(_("Waiting modifiers"), modifiers, room=3),
        ],
        rolls=[
            *(Roll("2D6", stat.name, stat) for stat in stats.values()),
            *(Roll("2D6", move.name, stats[move.stat]) for move in moves if move.stat),
            *([Roll("2D6", NAMES["recruit"])] if rules.recruit else []),
            # In Korean, the Supply post and the Resupply move are one word.
            *(Roll("2D6", f"{NAMES['jump']}: {post.name}", stats[post.stat]) for post in posts if post.stat),
        ],
        reminders=[Entries(_("Moves: roll 2d6 + stat."), [_move(move) for move in moves])],
        colour="#1f6f8b",
    )


def _move(move: Move) -> Entry:
    name = f"{move.name} + {STATS[move.stat].name}" if move.stat else move.name
    results = [f"{totals} {move.result(band)}" for band, totals in BANDS.items()]
    options = _("Pick from: {options}", options=" · ".join(map(str, move.options.values())))
    return Entry(name, [*results, options] if move.options else results)
