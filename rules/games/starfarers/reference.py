"""The rules reference, drawn from the moves and worded for this campaign's settings."""

from rules.games.starfarers.moves import BANDS, CRITICAL_OPTIONS, MOVES, NAMES, OFFERS, POSTS, Move, MoveId
from rules.games.starfarers.settings import OPTIONAL, Settings
from rules.games.starfarers.stats import STATS, signed
from rules.reference import Entry, Section, Words, house_rules
from rules.words import _, _in


def sections(rules: Settings) -> list[Section]:
    return [
        Section(_("How to play"), _basics(rules)),
        Section(_("Basic moves"), [_move(id, rules) for id in MOVES if id not in OPTIONAL]),
        Section(_("Optional moves"), _optional(rules) + [_move(id, rules) for id in MOVES if id in OPTIONAL]),
        house_rules(rules),
    ]


def _basics(rules: Settings) -> list[Entry]:
    making = _(
        "Roll two dice and add a stat. On 10 or more it goes well; on 7 to 9 it goes well at a price; on 6 or less "
        "expect the worst. Only the crew rolls."
    )
    growth = _(
        "A new character shares out {spread}. The GM awards XP, and {cost} XP raises a stat by 1, up to +{most}.",
        spread=[*map(signed, rules.starting_stats)],
        cost=rules.xp_per_advance,
        most=rules.stat_limit,
    )
    waiting = _(
        "Some results leave a +1 or a −1 on your sheet. Each is spent once, on the next roll that it fits, and they "
        "stack. You say when an answer or a foe’s fix fits. None applies to a critical hit."
    )
    harm = _(
        "Start from the weapon’s harm or the GM’s figure, apply any picks, and take off armour and shield, down to 0. "
        "Shields never run down. At {most} harm you are out of action. Bare hands deal 1.",
        most=rules.most_harm,
    )
    ship = _("The crew shares one ship. If it owes more fuel than it has, it is left at 0 and adrift until refuelled.")
    return [
        Entry("moves", _("Making a move"), [making], spellings=["roll", "판정", "액션"]),
        Entry(
            "stats",
            _in("starfarers", "Stats"),
            [growth],
            rows=[[stat.name, stat.about] for stat in STATS.values()],
            settings=["spread", "stat_limit", "xp_per_advance"],
            spellings=["xp", "advance", "성장"],
        ),
        Entry("modifiers", _("Waiting modifiers"), [waiting]),
        Entry(
            "harm",
            _in("starfarers", "Harm"),
            [harm],
            settings=["most_harm", "most_weapon", "most_armour", "most_shield"],
        ),
        Entry("ship", _("The ship"), [ship], settings=["starting_fuel"]),
    ]


def _move(id: MoveId, rules: Settings) -> Entry:
    move = MOVES[id]
    rows = _results(move)
    rows += [["•", option] for option in move.options.values()]
    text: list[Words] = [move.when]
    if id == "face_trouble":
        rows += [[stat.name, stat.approach] for stat in STATS.values()]
    elif id == "find_out":
        text.append(_("Each answer gives +1, once, on a roll that acts on it."))
    elif id == "fight":
        text.append(_("Two picks must differ. A fix gives +1 on the next roll against that foe that uses it."))
    elif id == "recruit":
        rows += [[signed(rules.recruit_bonus), offer] for offer in OFFERS.values()]
        text.append(
            _(
                "It adds no stat. Turning down a 7–9 or a 6− gives {penalty} to your next Recruit.",
                penalty=signed(-rules.recruit_penalty),
            )
        )
    tags: list[Words] = ([STATS[move.stat].name] if move.stat else []) + _switched_off(id, rules)
    return Entry(f"{id}_move", move.name, text, tags, rows=rows, spellings=[move.korean])


def _optional(rules: Settings) -> list[Entry]:
    def entry(id: str, text: Words, rows: list[list[Words]] | None = None) -> Entry:
        return Entry(f"{id}_move", NAMES[id], [text], _switched_off(id, rules), rows=rows or ())

    clash = _(
        "Two of the crew each say what they want, and roll the stat that the GM names for them. The higher total gets "
        "it; on a tie, neither does."
    )
    critical = _(
        "When any harm gets through, roll two dice and add that harm. On 9 or less, nothing more happens. On 10 or "
        "more the GM picks one of these. The extra harm calls for no second roll."
    )
    jump = _(
        "There are three posts, for one character each, and an empty post counts as 6−. An emergency jump keeps one "
        "post of the crew’s choice; the other two have no result at all."
    )
    rest = _(
        "No roll. A day of safe rest clears {alone} harm, or {medic} with a medic.",
        alone=rules.rest_heals,
        medic=rules.medic_heals,
    )
    posts = [
        Entry(
            id, post.name, [post.when], [NAMES["jump"], STATS[post.stat].name], rows=_results(post), spellings=["jump"]
        )
        for id, post in POSTS.items()
        if post.stat
    ]
    return [
        entry("clash", clash),
        entry("critical_hit", critical, rows=[[BANDS["full"], option] for option in CRITICAL_OPTIONS.values()]),
        entry("jump", jump),
        *posts,
        entry("recover", rest),
    ]


def _results(move: Move) -> list[list[Words]]:
    return [[label, move.result(band)] for band, label in BANDS.items()]


def _switched_off(move: str, rules: Settings) -> list[Words]:
    return [] if rules.allows(move) else [_("Not used in this campaign")]
