"""A sheet for paper and for other tools."""

from rules.abroad.shape import Described, Entries, Entry, Gauge, Roll, Value, Values, Words
from rules.games.tsoy.creation import skills_for
from rules.games.tsoy.describe import terms, title
from rules.games.tsoy.levels import LEVELS, thresholds
from rules.games.tsoy.settings import Settings
from rules.games.tsoy.sheet import BONUS_KINDS, HARM_STATES, Item, Sheet
from rules.games.tsoy.skills import CATEGORIES, POOLS, Skill, all_skills, skill_name
from rules.games.tsoy.traits import Key, Secret
from rules.words import Text, _, _in


def describe(sheet: Sheet, rules: Settings) -> Described:
    rules = rules.model_copy(update={"skill_edits": sheet.foreign_skills | rules.skill_edits})
    traits, harm = sheet.traits, sheet.harm
    groups = _skills(sheet, rules)
    trained = [value for group in groups for value in group.values if not value.paper_only]
    wounds = [
        Entry(" · ".join(str(each) for each in (amount, cause, _how(cause, skill, rules)) if each))
        for (cause, skill), amount in harm.by_cause.items()
    ]
    trouble = "" if harm.state == "unhurt" else HARM_STATES[harm.state]
    return Described(
        facts=[Value(_in("harm", "State"), HARM_STATES[harm.state])],
        gauges=[
            *(Gauge(POOLS[id].name, pool.current, pool.max, POOLS[id].about, 10) for id, pool in sheet.pools.items()),
            Gauge(_in("harm", "Damage"), harm.damage, note=" → ".join(map(str, HARM_STATES.values())), trouble=trouble),
        ],
        values=groups,
        entries=[
            Entries(_("Keys"), [_key(key, rules) for key in traits.keys], room=6),
            Entries(_("Secrets"), [_secret(secret, rules) for secret in traits.secrets], room=6),
            Entries(_("Gear"), [_item(item, rules) for item in sheet.gear]),
            Entries(_in("harm", "Wounds"), wounds),
        ],
        rolls=[
            *(Roll("2D6", skill.name, skill) for skill in trained),
            Roll(f"2D6+{sheet.extra}" if sheet.extra else "2D6", _("Other skills")),
            *(Roll("3D6KH2", _("{skill} (bonus die)", skill=skill.name), skill) for skill in trained),
            *(Roll("3D6KL2", _("{skill} (penalty die)", skill=skill.name), skill) for skill in trained),
        ],
        reminders=[
            Entries(_("Roll 2d6 + skill. With bonus or penalty dice, keep the best or worst two."), _levels(rules))
        ],
    )


def _how(cause: str, skill: str | None, rules: Settings) -> Text | str:
    return skill_name(skill, rules) if skill else "" if cause else _("no cause given")


def _skills(sheet: Sheet, rules: Settings) -> list[Values]:
    traits = sheet.traits

    def value(skill: Skill) -> Value:
        score = traits.score(skill.id)
        return Value(skill.name, score or "", POOLS[skill.pool].name if skill.pool else "", paper_only=not score)

    skills = skills_for(traits, rules)
    groups = [
        Values(
            name,
            [value(skill) for skill in skills if skill.category == category],
            _("Rank {rank}", rank=traits.rank(category)) if traits.rank(category) else "",
            _("Rank {rank}", rank="__"),
        )
        for category, name in CATEGORIES.items()
    ]
    unknown = [Value(id, score) for id, score in traits.skills.items() if id not in all_skills(rules)]
    return [group for group in (*groups, Values(_("Other skills"), unknown)) if group.values]


def _key(key: Key, rules: Settings) -> Entry:
    tiers: list[Words] = [
        _("+{xp} {when} (up to {cap} XP an adventure)", xp=tier.xp, when=tier.when, cap=tier.cap)
        if tier.cap
        else f"+{tier.xp} {tier.when}"
        for tier in key.kind.tiers
    ]
    own = [key.own.text] if key.own else []
    return Entry(title(key, rules), [*own, *tiers, _("Buyoff: {condition}", condition=key.kind.buyoff)])


def _secret(secret: Secret, rules: Settings) -> Entry:
    cost = ", ".join(f"{POOLS[pool].name} {points}" for pool, points in secret.kind.cost.items())
    return Entry(title(secret, rules), [secret.kind.about, terms(secret.own, rules) if secret.own else "", cost])


def _item(item: Item, rules: Settings) -> Entry:
    return Entry(
        item.name,
        [
            _in("item", "Broken") if item.broken else "",
            item.note,
            _("{skill} +1 die", skill=skill_name(item.skill, rules)) if item.skill else "",
            *(f"{BONUS_KINDS[each.kind]} {each.value:+} {each.situation}" for each in item.bonuses),
        ],
    )


def _levels(rules: Settings) -> list[Entry]:
    totals = [f"≤{rules.lowest_success - 1}", *(f"{total}+" for total in thresholds(rules))]
    return [Entry(total, [f"{level} {LEVELS[level]}"]) for level, total in enumerate(totals)]
