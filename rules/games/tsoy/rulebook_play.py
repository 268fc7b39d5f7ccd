"""The reference's topics on play, worded for this campaign's settings."""

from itertools import pairwise

from rules.games.tsoy.levels import LEVELS, thresholds
from rules.games.tsoy.settings import Settings
from rules.games.tsoy.skills import STAY_UP, skill_name
from rules.reference import Entry, Words
from rules.words import Text, _


def checks(rules: Settings) -> list[Entry]:
    return [
        Entry(
            "checks",
            _("Making a check"),
            [
                _(
                    "Roll two dice and add the skill. The total gives a success level. Level 1 is enough for most "
                    "things; an expert’s job needs 2."
                ),
                _(
                    "A check can take more dice until its roller accepts it or the GM closes it. Nothing happens "
                    "until then."
                ),
            ],
            head=[_("Total"), _("Success level")],
            rows=_levels(rules),
            settings=["lowest_success"],
            spellings=["roll", "굴림", "단독 판정", "unopposed"],
        ),
        Entry(
            "dice",
            _("Bonus and penalty dice"),
            [
                _(
                    "Each bonus die cancels a penalty die. Roll whatever is left along with your two, then keep "
                    "the highest two with a bonus, or the lowest two with a penalty."
                ),
                _(
                    "One point from the skill’s pool buys a bonus die, once a check. Others come from the GM, "
                    "secrets, fine items, a blessing, a chain and gift dice."
                ),
                _(
                    "Unless a penalty was left after cancelling, you can see the roll first and add bonus dice "
                    "afterwards."
                ),
            ],
        ),
        Entry(
            "gift_dice",
            _("Gift dice"),
            [
                _(
                    "Each game session, every player present starts with one gift die for each player present. "
                    "Give as many as you like to someone else’s check, but none to your own character."
                )
            ],
            settings=["gm_gift_dice"],
        ),
        Entry(
            "resisted",
            _("Resisted checks"),
            [
                _(
                    "Each side rolls a fitting skill, and may add dice on seeing the other’s. The higher total "
                    "wins, even at the same level."
                ),
                (
                    _("If they stay tied, the instigator loses.")
                    if rules.tie_hurts_instigator
                    else _("If they stay tied, the instigator is stopped, and nobody is hurt.")
                ),
            ],
            settings=["tie_hurts_instigator"],
            spellings=["opposed"],
        ),
        Entry(
            "competitive",
            _("Competitive checks"),
            [_("When several try to outdo each other, all roll and are placed by total. A tie shares the place.")],
        ),
        Entry(
            "chain",
            _("Chains"),
            [
                _(
                    "One check can prepare the next, yours or a friend’s: each success level is a bonus die on "
                    "it. A chain can be any length."
                ),
                _(
                    "If a link fails, or loses a contest, the table chooses: the chain ends, or goes on with a "
                    "penalty die, or simply goes on."
                ),
            ],
        ),
        Entry(
            "group",
            _("Group checks"),
            [
                _(
                    "People working at one task form a chain, the most skilled first, and the last roll decides. "
                    "Each failure hands on a penalty die, and bad circumstances hinder everyone."
                )
            ],
        ),
        Entry(
            "transcendence",
            _("Transcendence"),
            [
                _(
                    "Accept a total of {total}, and the character’s story is complete. Any conflict ends, you "
                    "write an epilogue, the sheet is retired, and you make a new character. Gear and damage "
                    "checks never bring this about.",
                    total=thresholds(rules)[-1],
                )
            ],
        ),
    ]


def conflict(rules: Settings) -> list[Entry]:
    stay_up = skill_name(STAY_UP, rules)
    return [
        Entry(
            "pain",
            _("Bringing Down the Pain"),
            [
                _(
                    "After any resisted check, a player (never the GM) can turn it into a fight to the finish. "
                    "Nothing else deals damage, or gets rid of a named NPC. The loser of that check starts with "
                    "the winner’s level in damage."
                ),
                _(
                    "Each round, everyone states an intention and a target, picks a skill, and rolls once. That "
                    "roll answers every attacker; if it beats your own target, your level is their damage. "
                    "Someone who does not resist is hurt by any success."
                ),
                (
                    _(
                        "A new intention or target costs you the round: you can only defend. It is free just after "
                        "you are bloodied or broken."
                    )
                    if rules.new_intention_costs_round
                    else _(
                        "A new intention or target is free as a round begins, or just after you are bloodied or "
                        "broken. At any other time, you can only defend that round."
                    )
                ),
                _("Others can join in. It lasts until one side gives up, and then the other gets what it intended."),
            ],
            settings=["new_intention_costs_round", "broken_lose_intention"],
            spellings=["BDTP", "combat", "전투"],
        ),
        Entry(
            "shared_fate",
            _("Shared fate"),
            [
                _(
                    "Allies with one intention can roll as a group, spend their pools on each other, and split "
                    "the damage as they please. Anyone broken leaves the group."
                ),
                _(
                    "They roll from the highest score down. Each roll hands its level to the next as bonus dice, "
                    "or one penalty die if it fails, and only the last roll strikes and defends."
                ),
            ],
        ),
        Entry(
            "harm",
            _("Damage, bloodied and broken"),
            [
                _(
                    "Damage to body and mind adds up in one total. Each time it grows, two dice plus {skill} must "
                    "reach it, or you go from unhurt to bloodied, or from bloodied to broken. If you could not "
                    "fail, you do not roll.",
                    skill=stay_up,
                ),
                (
                    _("Bloodied or broken, you have one penalty die on everything but damage checks.")
                    if rules.wound_penalty_always
                    else _(
                        "Bloodied or broken, you have one penalty die on checks that touch the cause, but not on "
                        "damage checks."
                    )
                ),
                _(
                    "Broken, you also pay a point from the skill’s pool just to act or defend, and cannot once it "
                    "is empty. Damage and healing checks are free."
                ),
            ],
            settings=["wound_penalty_always"],
            spellings=["harm", "damage check", "피해 판정"],
        ),
        Entry(
            "healing",
            _("Healing"),
            [
                _(
                    "Roll {skill}: the level comes off your damage, oldest first, and a success eases your state "
                    "by one step. You get one roll in the scene after the harm, one for a night’s sleep, one for "
                    "every 5 pool points paid, and any that a secret gives.",
                    skill=stay_up,
                ),
                _(
                    "Each pool can buy one die for it. A friend can chain {body} before it for the body, or "
                    "{mind} for the mind.",
                    body=skill_name("first_aid", rules),
                    mind=skill_name("counsel", rules),
                ),
            ],
            spellings=["heal", "회복", "치료"],
        ),
        Entry(
            "gear",
            _("Weapons and armour"),
            [
                _(
                    "Gear can be a sword or a title. As a weapon it adds to the level of your success; as armour "
                    "it takes from a level against you, down to 0. It never changes a total, or who wins. One "
                    "bonus of each kind counts on a check."
                ),
                _("Lasting bonuses come from Imbuement, or from the GM, who can also grant +1 for the moment."),
            ],
            head=[_("Bonus"), _("Applies to"), _("Most on one item")],
            rows=[
                ["+1", _("A kind of action"), 3],
                ["+2", _("A kind of target or place"), 2],
                ["+3", _("Something rare, or one person"), 1],
            ],
            spellings=["armor", "item", "장비", "보호"],
        ),
    ]


def _levels(rules: Settings) -> list[list[Words]]:
    starts = thresholds(rules)
    spans = [f"{low}–{high - 1}" if high - low > 1 else str(low) for low, high in pairwise(starts)]
    totals = [f"≤ {starts[0] - 1}", *spans, str(starts[-1])]
    return [
        [total, Text("{level} · {name}", {"level": level, "name": LEVELS[level]})] for level, total in enumerate(totals)
    ]
