"""The rules reference: the rulebook's topics, and an entry for each skill, secret and key of this campaign."""

from rules.games.tsoy import picks, rulebook_play, rulebook_sheet
from rules.games.tsoy.key_list import KeyKind
from rules.games.tsoy.secret_list import SecretKind
from rules.games.tsoy.settings import Settings
from rules.games.tsoy.skills import CATEGORIES, POOLS, Skill, all_skills, skill_name
from rules.reference import Entry, Section, Words, house_rules
from rules.words import _


def sections(rules: Settings) -> list[Section]:
    skills = [_skill(skill) for skill in all_skills(rules).values()]
    secrets = [_secret(id, kind, rules) for id, kind in picks.secrets_of(rules).items()]
    keys = [_key(id, kind) for id, kind in picks.keys_of(rules).items()]
    return [
        Section(_("Checks"), rulebook_play.checks(rules)),
        Section(_("Conflict and harm"), rulebook_play.conflict(rules)),
        Section(_("Characters"), rulebook_sheet.characters(rules)),
        Section(_("Skills"), [rulebook_sheet.skills(), *skills]),
        Section(_("Secrets"), [rulebook_sheet.secrets(), *secrets]),
        Section(_("Keys"), [rulebook_sheet.keys(), *keys]),
        house_rules(rules),
    ]


def _skill(skill: Skill) -> Entry:
    tags = [CATEGORIES[skill.category], *([POOLS[skill.pool].name] if skill.pool else [])]
    tags += [_("Not used in this campaign")] if skill.hidden else []
    return Entry(skill.id, skill.name, [skill.about], tags, spellings=skill.spellings)


def _secret(id: str, kind: SecretKind, rules: Settings) -> Entry:
    tags: list[Words] = [
        _("Costs {points} {pool}", points=points, pool=POOLS[pool].name) for pool, points in kind.cost.items()
    ]
    text = [kind.about, *([_("It can be taken again, for another subject.")] if kind.repeatable else [])]
    return Entry(id, kind.name, text, tags + ([skill_name(kind.skill, rules)] if kind.skill else []))


def _key(id: str, kind: KeyKind) -> Entry:
    rows: list[list[Words]] = [
        [
            f"{tier.xp} XP",
            _("{when} (at most {cap} XP an adventure)", when=tier.when, cap=tier.cap) if tier.cap else tier.when,
        ]
        for tier in kind.tiers
    ]
    text = [kind.about, *([_("It can be taken again, for another subject.")] if kind.asks_subject else [])]
    return Entry(id, kind.name, text, rows=[*rows, [_("Buyoff"), kind.buyoff]])
