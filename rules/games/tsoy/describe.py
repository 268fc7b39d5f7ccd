"""A build, put into words."""

from rules.games.tsoy import creation, key_list, secret_list
from rules.games.tsoy.homebrew import OwnSecret
from rules.games.tsoy.settings import Settings
from rules.games.tsoy.sheet import Sheet
from rules.games.tsoy.skills import ARCHETYPES, CATEGORIES, POOLS, Archetype, skill_name
from rules.games.tsoy.traits import Advance, Correction, Key, Secret, Traits
from rules.refusals import Refusal
from rules.words import Text, _

BUILDER_STEPS = {
    "name": _("Name"),
    "pool": _("Pools"),
    "rank": _("Ranks"),
    "skill": _("Skills"),
    "secret": _("Secret"),
    "key": _("Key"),
    "advance": _("Starting XP"),
    "review": _("Review"),
}


def step_of(problem: Refusal) -> str:
    """The builder's step at which a problem is put right."""
    return "advance" if "position" in problem.details else problem.code.partition("_")[0]


def archetype_of(traits: Traits) -> Archetype | None:
    return next((archetype for archetype in ARCHETYPES.values() if archetype.ranks == traits.ranks), None)


def categories_of(traits: Traits, rank: int) -> list[Text]:
    return [name for category, name in CATEGORIES.items() if traits.rank(category) == rank]


def best_skills(traits: Traits, count: int) -> list[tuple[str, int]]:
    return sorted(traits.skills.items(), key=lambda each: (-each[1], each[0]))[:count]


def title(entry: Secret | Key, rules: Settings) -> str:
    """A secret's or a key's name, with its skill and subject."""
    about = ", ".join(details(entry, rules))
    return f"{entry.kind.name} ({about})" if about else str(entry.kind.name)


def details(entry: Secret | Key, rules: Settings) -> list[str]:
    skill = entry.skill if isinstance(entry, Secret) else None
    return [str(part) for part in (skill and skill_name(skill, rules), entry.subject) if part]


def terms(own: OwnSecret, rules: Settings) -> str:
    """What the sheet does with a home-made secret, which its free text may not say."""
    effects = {
        "bonus_die": _("+1 bonus die"),
        "edge": _("+1 damage") if own.edge == "damage" else _("+1 protection"),
        "scaling": own.pool and _("Grows with the {pool} spent", pool=POOLS[own.pool].name),
    }
    parts = own.skill and skill_name(own.skill, rules), effects.get(own.shape)
    return " · ".join(str(part) for part in parts if part)


def gain(advance: Advance, rules: Settings) -> str:
    if entry := advance.secret or advance.key:
        return title(entry, rules)
    names = [POOLS[advance.pool].name] if advance.pool else [skill_name(id, rules) for id in advance.skills]
    return ", ".join(f"{name} +1" for name in names)


def corrected(sheet: Sheet, rules: Settings) -> dict[str, list[Text | str]]:
    """What the GM has set over the build, by the builder's step that would otherwise decide it."""
    fixes = [step for step in sheet.history if isinstance(step, Correction)]
    return {
        "pool": [POOLS[id].name for id in POOLS if any(id in fix.pools for fix in fixes)],
        "rank": [name for id, name in CATEGORIES.items() if any(id in fix.ranks for fix in fixes)],
        "skill": [skill_name(id, rules) for id in dict.fromkeys(id for fix in fixes for id in fix.skills)],
    }


def summary(sheet: Sheet, rules: Settings) -> dict[str, str]:
    traits = sheet.traits
    lines: dict[object, object] = {str(POOLS[id].name): traits.pools[id] for id in POOLS}
    for rank in creation.RANKS:
        lines[str(_("Rank {rank}", rank=rank))] = ", ".join(map(str, categories_of(traits, rank)))
    lines |= {str(skill.name): traits.score(skill.id) for skill in creation.skills_for(traits, rules)}
    lines[str(_("Secrets"))] = "\n".join(_in_full(secret, rules) for secret in traits.secrets)
    lines[str(_("Keys"))] = "\n".join(_in_full(key, rules) for key in traits.keys)
    return {str(label): str(value) for label, value in lines.items()}


def _in_full(entry: Secret | Key, rules: Settings) -> str:
    """A home-made entry can change under the same name, so the GM's comparison spells it out."""
    if isinstance(entry, Key) and entry.own:
        parts = [entry.own.text, key_list.SHAPES[entry.own.shape], entry.own.cap, entry.own.buyoff]
    elif isinstance(entry, Secret) and entry.own:
        own = entry.own
        cost = [f"{POOLS[pool].name} {points}" for pool, points in entry.kind.cost.items()]
        parts = [own.text, secret_list.SHAPES[own.shape], terms(own, rules), *cost]
    else:
        return title(entry, rules)
    return f"{entry.kind.name} ({' · '.join(str(part) for part in parts if part)})"
