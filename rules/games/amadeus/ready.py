"""Ready characters. Every god, gift and monster here is this app's own invention; none is from the book."""

from rules.games.amadeus.abilities import ABILITIES, read_ability
from rules.games.amadeus.colours import Colour
from rules.games.amadeus.sheet import Build, Gift, GiftKind, Item, Sheet
from rules.system import Ready, Sample
from rules.words import Text, _

_INVENTED = _("The parent god and gifts on this sheet were invented for Yestersheet. They are not from the book.")
_BEFORE_CHECK = _("Before a check")
_ON_DAMAGE = _("When someone takes damage")
_ANY_TIME = _("At any time")


def ready_characters() -> dict[str, Ready[Sheet]]:
    """Made anew for each reader, since a sheet holds its gifts as plain text."""
    return {
        "boxer": Ready(
            _("Harin"),
            _("Boxer"),
            _("She has never walked past a fight that was not fair."),
            _INVENTED,
            _sheet(
                _("Varrun of the Last Ember"),
                "red",
                "A+ B D B C C",
                [_("Brass knuckles"), _("Fire poker")],
                _gift(_("Banked Coals"), "standing", "※", _("Your attacks deal 1 more damage.")),
                _gift(_("Flare Up"), "support", "※※", _("Add 1 to your Warfare check."), _BEFORE_CHECK),
                _gift(
                    _("Not Out Yet"),
                    "support",
                    "적흑",
                    _("Check Spirit. Succeed, and regain 2 vitality."),
                    _ANY_TIME,
                    when_incapacitated=True,
                ),
            ),
        ),
        "archivist": Ready(
            _("Doyun"),
            _("Archivist"),
            _("He reads tomorrow’s news in the rain on the window."),
            _INVENTED,
            _sheet(
                _("Issel, Counter of Raindrops"),
                "blue",
                "C B S C+ D B",
                [_("Steel umbrella")],
                _gift(_("Wet Ink"), "standing", "", _("You can read any writing that water has touched.")),
                _gift(_("Second Reading"), "support", "청", _("Add 1 to anyone’s Brain check."), _BEFORE_CHECK),
                _gift(_("Cloudburst"), "rite", "청※", _("Check Brain. Succeed, and a threat loses 1d6 vitality.")),
            ),
        ),
        "courier": Ready(
            _("Sena"),
            _("Courier"),
            _("Every alley in the city is a short cut, if she asks it nicely."),
            _INVENTED,
            _sheet(
                _("Old Mother Bindweed"),
                "green",
                "B A+ C C B C",
                [_("Bicycle chain")],
                _gift(_("Cracks in the Wall"), "standing", "녹", _("No fence or locked gate slows you.")),
                _gift(_("Tangle"), "support", "녹녹", _("Lessen the damage by 2."), _ON_DAMAGE),
                _gift(_("Briar Snare"), "rite", "녹적", _("Check Technique. Succeed, and move a threat one area.")),
            ),
        ),
        "nurse": Ready(
            _("Ian"),
            _("Night nurse"),
            _("Nobody dies on his shift. He has had words about it."),
            _INVENTED,
            _sheet(
                _("Aumery, Who Leaves the Lamp On"),
                "white",
                "D C B A A+ B",
                [_("Heavy torch")],
                _gift(_("Night Light"), "standing", "", _("You and those beside you can see in the dark.")),
                _gift(_("Steady Hands"), "support", "※", _("Lessen the damage by 1."), _ON_DAMAGE),
                _gift(_("Morning Comes"), "rite", "백백", _("Check Love. Succeed, and a friend regains 1d6 vitality.")),
            ),
        ),
        "medium": Ready(
            _("Yeoul"),
            _("Spirit medium"),
            _("She takes messages for the dead, and they all call at night."),
            _INVENTED,
            _sheet(
                _("The Clerk of Closed Doors"),
                "black",
                "C C B S- B D",
                [_("Ring of iron keys")],
                _gift(_("Cold Draught"), "standing", "※", _("You know when something dead is near.")),
                _gift(
                    _("Last Word"),
                    "support",
                    "",
                    _("Add 1 to a friend’s check."),
                    _BEFORE_CHECK,
                    when_incapacitated=True,
                    when_dead=True,
                ),
                _gift(_("Slam Shut"), "rite", "흑청", _("Check Spirit. Succeed, and a threat cannot act this round.")),
            ),
        ),
    }


def _gift(name: Text, kind: GiftKind, condition: str, effect: Text, timing: Text | str = "", **flags: bool) -> Gift:
    words = {"name": str(name), "effect": str(effect), "timing": str(timing)}
    return Gift.model_validate({"kind": kind, "condition": condition, **words, **flags})


def _sheet(god: Text, colour: Colour, grades: str, weapons: list[Text], *gifts: Gift) -> Sheet:
    build = Build(
        god=str(god),
        colour=colour,
        abilities=dict(zip(ABILITIES, map(read_ability, grades.split()), strict=True)),
        gifts=[gift.model_copy(update={"id": f"g{number}"}) for number, gift in enumerate(gifts, 1)],
    )
    items = [Item(id=f"i{number}", name=str(name), weapon=True) for number, name in enumerate(weapons, 1)]
    return Sheet(build=build, items=items)


SAMPLE = Sample(
    _("The Last Train"),
    ("boxer", "archivist", "courier"),
    "nurse",
    (
        (1, "roll_vigour", {}),
        (2, "roll_vigour", {}),
        (1, "place_token", {"area": 4}),
        (2, "place_token", {"area": 2}),
        (None, "add_prophecy", {"face": _("One passenger has no ticket."), "truth": _("It is the driver.")}),
        (None, "new_npc", {"name": _("Ticket Eater"), "stats": _("12, bites whoever is nearest"), "shown": True}),
        (None, "turn_wheel", {"colour": "red", "by": 2}),
        (None, "turn_wheel", {"colour": "blue"}),
        (None, "say", {"text": _("The last train has passed its last station, and it is still gathering speed.")}),
        (None, "say", {"text": _("Harin, the cab door is jammed. Roll Warfare: one more red inga wakes Flare Up.")}),
    ),
)
