"""The reference's topics on the sheet, with the numbers that the rules themselves use."""

from rules.games.tsoy import key_list, secret_list
from rules.games.tsoy.creation import POOL_POINTS, POOL_RANGE, RANKS
from rules.games.tsoy.settings import Settings
from rules.games.tsoy.skills import ARCHETYPES, CATEGORIES, HIGHEST_SKILL, POOLS
from rules.reference import Entry
from rules.words import Text, _


def characters(rules: Settings) -> list[Entry]:
    return [
        Entry(
            "pools",
            _("Pools"),
            [
                _(
                    "Pool points buy bonus dice and pay for secrets. Play out the right kind of scene, and that "
                    "pool fills again."
                )
            ],
            head=["", "", _("Refreshed by")],
            rows=[[pool.name, pool.about, pool.refresh] for pool in POOLS.values()],
            spellings=["refresh", "특성치 회복"],
        ),
        Entry(
            "creation",
            _("Making a character"),
            [
                _(
                    "Share {points} points among the pools, {least} to {most} in each. Rank the skill categories; "
                    "Innate is always rank 1. Spend each rank’s points exactly, then take one secret and one "
                    "key.",
                    points=POOL_POINTS,
                    least=POOL_RANGE[0],
                    most=POOL_RANGE[-1],
                ),
                _(
                    "Last, spend {xp} XP on advances, which may pass these limits. What you do not spend, you keep.",
                    xp=rules.starting_xp,
                ),
            ],
            head=["", _("Categories"), _("Points"), _("Most skills"), _("Highest score")],
            rows=[
                [_("Rank {rank}", rank=number), rank.categories, rank.points, rank.most_skills or "–", rank.highest]
                for number, rank in RANKS.items()
            ],
            settings=["starting_xp", "innate_start"],
            spellings=["ranks", "순위"],
        ),
        Entry(
            "archetypes",
            _("Archetypes"),
            [_("Each is a ready choice of ranks; you may choose your own instead. Whatever it leaves out is rank 3.")],
            head=["", _("Rank {rank}", rank=1), _("Rank {rank}", rank=2)],
            rows=[
                [each.name, CATEGORIES[each.first], Text("{all}", {"all": [CATEGORIES[id] for id in each.second]})]
                for each in ARCHETYPES.values()
            ],
        ),
        Entry(
            "advances",
            _("Advances"),
            [
                _(
                    "For {xp} XP, take one: +1 to a pool; +1 to {first} different skills of rank 1, {second} of "
                    "rank 2 or {third} of rank 3; a secret; or a key. Skills stop at {most}; pools have no limit.",
                    xp=rules.xp_per_advance,
                    first=RANKS[1].per_advance,
                    second=RANKS[2].per_advance,
                    third=RANKS[3].per_advance,
                    most=HIGHEST_SKILL,
                )
            ],
            settings=["xp_per_advance", "repeat_advances"],
            spellings=["XP", "경험치"],
        ),
    ]


def skills() -> Entry:
    return Entry(
        "skills",
        _("How skills work"),
        [
            _(
                "Scores run from 0 to {most}, and anyone can try anything at 0. At 3 you are capable, at 5 it "
                "is your trade, at 7 people have heard of you, and at {most} you have no equal. Each skill "
                "buys dice from its own pool.",
                most=HIGHEST_SKILL,
            )
        ],
    )


def secrets() -> Entry:
    return Entry(
        "secrets",
        _("How secrets work"),
        [
            _(
                "Secrets are special abilities, magic included. Pay the whole cost before rolling; a failure "
                "does not return it."
            ),
            _("With the GM, you can write your own in one of these shapes."),
        ],
        rows=[[shape] for shape in secret_list.SHAPES.values()],
    )


def keys() -> Entry:
    return Entry(
        "keys",
        _("How keys work"),
        [
            _(
                "Keys are what a character cares about, and playing to them earns XP. You hold up to {most}. "
                "One event pays one tier of a key: the best that fits. Caps start afresh when the GM begins a "
                "new adventure.",
                most=key_list.MOST_KEYS,
            ),
            _(
                "Once you meet a key’s buyoff, you may choose to drop it for {xp} XP. You can never take it "
                "again with the same subject.",
                xp=key_list.BUYOFF_XP,
            ),
            _("With the GM, you can write your own in one of these shapes."),
        ],
        rows=[[shape] for shape in key_list.SHAPES.values()],
        settings=["claims_wait_for_gm"],
        spellings=["buyoff", "삭제", "XP", "경험치"],
    )
