"""Pools, categories, skills and archetypes."""

from collections.abc import Container
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from rules.games.tsoy.homebrew import SkillEdit
from rules.games.tsoy.settings import Settings
from rules.inputs import called, squeeze
from rules.refusals import Refused
from rules.words import Text, _, _in

PoolId = Literal["vigor", "instinct", "reason"]

HIGHEST_SKILL = 10
STAY_UP = "stay_up"
INNATE = "innate"


@dataclass(frozen=True)
class PoolKind:
    name: Text
    initial: Text
    about: Text
    refresh: Text
    korean: str  # understood when typed, whatever the page's language


POOLS: dict[PoolId, PoolKind] = {
    "vigor": PoolKind(
        _in("pool", "Vigor"),
        _in("pool initial", "V"),
        _("Strength and stamina"),
        _("a scene of feasting and revelry"),
        "체력",
    ),
    "instinct": PoolKind(
        _in("pool", "Instinct"),
        _in("pool initial", "I"),
        _("Reflexes, nerve and charm"),
        _("a scene of exercise for the joy of it"),
        "본능",
    ),
    "reason": PoolKind(
        _in("pool", "Reason"),
        _in("pool initial", "R"),
        _("Wits and willpower"),
        _("a scene that works the mind"),
        "이성",
    ),
}
TypedPool = Annotated[PoolId, called({pool.korean: id for id, pool in POOLS.items()})]

CATEGORIES = {
    INNATE: _in("category", "Innate"),
    "social": _in("category", "Social"),
    "outdoor": _in("category", "Outdoor"),
    "artistic": _in("category", "Artistic"),
    "illicit": _in("category", "Illicit"),
    "fighting": _in("category", "Fighting"),
    "craft": _in("category", "Craft"),
    "priestly": _in("category", "Priestly"),
}
RANKED_CATEGORIES = [category for category in CATEGORIES if category != INNATE]


@dataclass(frozen=True)
class Skill:
    id: str
    category: str
    pool: PoolId | None  # Stay Up borrows the pool of whatever dealt the damage
    name: Text | str
    about: Text | str
    spellings: tuple[str, ...] = ()  # what players type for it, besides its id
    hidden: bool = False


def _skills(category: str, *rows: tuple[str, PoolId | None, Text, str, Text]) -> dict[str, Skill]:
    return {
        id: Skill(id, category, pool, name, about, (name.english, *korean.split("/")))
        for id, pool, name, korean, about in rows
    }


# fmt: off
SKILLS = _skills(
    INNATE,
    (STAY_UP, None, _in("skill", "Stay Up"), "견디기", _("Keep going when you are hurt, and get over it after.")),
    ("reaction", "instinct", _in("skill", "Reaction"), "반응", _("Notice it coming, and get out of the way.")),
    ("athletics", "vigor", _in("skill", "Athletics"), "운동능력/운동신경", _("Run, jump, swim and heave.")),
    ("resist", "reason", _in("skill", "Resist"), "저항", _("Hold out against threats, charm and pressure.")),
) | _skills(
    "social",
    ("wealth", "instinct", _in("skill", "Wealth"), "경제력", _("Find the money for a big or risky deal.")),
    ("command", "reason", _in("skill", "Command"), "명령", _("Get the people under you to do as you say.")),
    ("etiquette", "reason", _in("skill", "Etiquette"), "사교", _("Know the ways of high society, and who matters.")),
    ("sway", "instinct", _in("skill", "Sway"), "영향력/영향", _("Win one person over, face to face.")),
) | _skills(
    "outdoor",
    ("animal_ken", "instinct", _in("skill", "Animal Ken"), "동물 다루기", _("Calm, train and ride animals.")),
    ("aim", "vigor", _in("skill", "Aim"), "맞추기", _("Hit your mark with a bow or a throw.")),
    ("woodscraft", "reason", _in("skill", "Woodscraft"), "생존술/야외 생존술",
     _("Follow tracks, read the land and set traps.")),
    ("climbing", "vigor", _in("skill", "Climbing"), "오르기", _("Go up a rope, or anything over twice your height.")),
) | _skills(
    "artistic",
    ("create", "instinct", _in("skill", "Create"), "만들기", _("Paint, draw and carve works of art.")),
    ("freeload", "instinct", _in("skill", "Freeload"), "빌붙기", _("Get a bed and a meal at someone else’s expense.")),
    ("music", "instinct", _in("skill", "Music"), "음악", _("Sing or play, and move those who listen.")),
    ("storytell", "reason", _in("skill", "Storytell"), "이야기", _("Recall a tale, or spin one that holds a room.")),
) | _skills(
    "illicit",
    ("streetwise", "reason", _in("skill", "Streetwise"), "거리의 법칙", _("Know the back alleys, and who runs them.")),
    ("stealth", "instinct", _in("skill", "Stealth"), "기척 죽이기", _("Hide, and move without being noticed.")),
    ("theft", "instinct", _in("skill", "Theft"), "도둑질", _("Pick pockets and locks.")),
    ("deceit", "reason", _in("skill", "Deceit"), "속임수", _("Lie, forge and wear a disguise.")),
) | _skills(
    "fighting",
    ("melee", "vigor", _in("skill", "Melee"), "근접전투", _("Fight at close quarters with weapons you trained in.")),
    ("scrapping", "instinct", _in("skill", "Scrapping"), "싸움", _("Fight with fists, or whatever comes to hand.")),
    ("first_aid", "reason", _in("skill", "First Aid"), "응급처치", _("Bind wounds, and help a body to heal.")),
    ("battle", "reason", _in("skill", "Battle"), "전술", _("Read a fight, and plan how to win it.")),
) | _skills(
    "craft",
    ("haggling", "instinct", _in("skill", "Haggling"), "감정", _("Know what a thing is worth, and get your price.")),
    ("rough_crafts", "vigor", _in("skill", "Rough Crafts"), "공업", _("Work iron and stone.")),
    ("fine_crafts", "reason", _in("skill", "Fine Crafts"), "수공예", _("Work wood, cloth and jewels.")),
    ("complex_crafts", "reason", _in("skill", "Complex Crafts"), "정밀 공예",
     _("Make things of many parts, from clockwork to a banquet.")),
) | _skills(
    "priestly",
    ("pray", "vigor", _in("skill", "Pray"), "기도", _("Call on your faith, and on the secrets that it carries.")),
    ("discern_truth", "reason", _in("skill", "Discern Truth"), "사람보는 눈", _("See through lies, to the motive.")),
    ("counsel", "reason", _in("skill", "Counsel"), "상담", _("Listen, advise, and help a mind to heal.")),
    ("orate", "instinct", _in("skill", "Orate"), "연설", _("Move a crowd with your words.")),
)
# fmt: on


class Offered(dict[str, Skill]):
    """Lists the skills on offer, yet looks up any id: a sheet or an old roll may name one that is hidden, or gone."""

    def __init__(self, skills: dict[str, Skill]) -> None:
        super().__init__({id: skill for id, skill in skills.items() if not skill.hidden})
        self._all = skills

    def __missing__(self, id: str) -> Skill:
        return self._all.get(id) or Skill(id, "", None, id, "", hidden=True)


def skills_of(rules: Settings) -> Offered:
    """The campaign's skills, less those that it hides."""
    return Offered(all_skills(rules))


def all_skills(rules: Settings) -> dict[str, Skill]:
    """The game's skills as the campaign has changed them, and its own, by category."""
    if not rules.skill_edits:
        return SKILLS
    edits = sorted(rules.skill_edits.items())
    skills = SKILLS | {id: _edited(id, edit) for id, edit in edits if id in SKILLS or edit.category}
    order = list(CATEGORIES)
    return dict(sorted(skills.items(), key=lambda each: order.index(each[1].category)))


def _edited(id: str, edit: SkillEdit) -> Skill:
    skill = SKILLS.get(id) or Skill(id, edit.category or INNATE, edit.pool, id, "")
    return replace(
        skill,
        name=edit.name or skill.name,
        about=edit.about or skill.about,
        spellings=(edit.name, *skill.spellings) if edit.name else skill.spellings,
        hidden=edit.hidden,
    )


def pool_called(name: str) -> PoolId | None:
    return next((id for id, pool in POOLS.items() if squeeze(name) in (id, pool.korean)), None)


def skill_called(name: str, rules: Settings) -> Skill | None:
    """The skill with this id or name, in either language, however it is spaced."""
    skills = all_skills(rules)
    wanted = squeeze(name)
    return skills.get(name) or next(
        (skill for skill in skills.values() if wanted in map(squeeze, (skill.id, *skill.spellings))), None
    )


def find_skill(name: str, rules: Settings) -> Skill:
    if skill := skill_called(name, rules):
        return skill
    raise Refused("no_skill", _("There is no skill “{name}”.", name=name), skill=name)


def skill_id(name: str, held: Container[str], rules: Settings) -> str:
    """As `find_skill`, but a sheet's own word for a skill that the campaign lacks is good too."""
    return name if name in held else find_skill(name, rules).id


def skill_name(id: str, rules: Settings) -> Text | str:
    skill = all_skills(rules).get(id)
    return skill.name if skill else id


@dataclass(frozen=True)
class Archetype:
    name: Text
    first: str
    second: tuple[str, str, str]

    @property
    def ranks(self) -> dict[str, int]:
        return dict.fromkeys(RANKED_CATEGORIES, 3) | dict.fromkeys(self.second, 2) | {self.first: 1}


ARCHETYPES = {
    "warrior": Archetype(_("Warrior"), "fighting", ("outdoor", "illicit", "craft")),
    "thief": Archetype(_("Thief"), "illicit", ("social", "fighting", "outdoor")),
    "woodsman": Archetype(_("Woodsman"), "outdoor", ("fighting", "craft", "illicit")),
    "priest": Archetype(_("Priest"), "priestly", ("artistic", "social", "illicit")),
    "noble": Archetype(_("Noble"), "social", ("artistic", "priestly", "illicit")),
    "artisan": Archetype(_("Artisan"), "craft", ("artistic", "outdoor", "social")),
    "artist": Archetype(_("Artist"), "artistic", ("priestly", "social", "illicit")),
}
