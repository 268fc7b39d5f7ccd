"""Where faces come from. A rule is handed its dice and never makes its own."""

from collections.abc import Iterable
from random import Random, SystemRandom

from rules.refusals import Refused
from rules.words import Text, _


class Dice:
    """Fair dice, from the system's secure generator unless a test seeds its own."""

    typed = False
    #: Whose the next dice are, and what for, so that someone who is asked for real ones knows which to pick up.
    roller = ""
    purpose: Text | None = None

    def __init__(self, chance: Random | None = None) -> None:
        self.chance = chance or SystemRandom()
        self.rolled: list[int] = []
        self.sides: list[int] = []  # of each die in `rolled`

    def roll(self, count: int, sides: int = 6) -> list[int]:
        faces = self._faces(count, sides)
        self.rolled += faces
        self.sides += [sides] * len(faces)
        return faces

    def finish(self) -> None:
        """Called once the rule is done."""

    def _faces(self, count: int, sides: int) -> list[int]:
        return [self.chance.randint(1, sides) for _die in range(count)]


class LoadedDice(Dice):
    """The app's own dice, falling as a sample table's script says."""

    def __init__(self, faces: Iterable[int]) -> None:
        super().__init__()
        self.faces = list(faces)

    def _faces(self, count: int, sides: int) -> list[int]:
        faces = self.faces[len(self.rolled) :][:count]
        assert len(faces) == count, f"rolled {len(self.rolled) + count} dice, with only {self.faces} loaded"
        return faces


class TypedDice(Dice):
    """Real dice, read off the table. Too few are refused with the number needed, which is how a page knows to ask."""

    typed = True

    def __init__(self, faces: Iterable[int]) -> None:
        super().__init__()
        self.faces = list(faces)

    def finish(self) -> None:
        if len(self.faces) > len(self.rolled):
            raise self._wrong_count(len(self.rolled), self.sides[-1] if self.sides else 6)

    def _faces(self, count: int, sides: int) -> list[int]:
        needed = len(self.rolled) + count
        if needed > len(self.faces):
            raise self._wrong_count(needed, sides)
        faces = self.faces[len(self.rolled) : needed]
        if any(face > sides for face in faces):
            raise Refused("face", _("A face must be from 1 to {sides}.", sides=sides), sides=sides)
        return faces

    def _wrong_count(self, needed: int, sides: int) -> Refused:
        message = _("This takes {needed:die|dice}; you gave {given}.", needed=needed, given=len(self.faces))
        about = " · ".join(str(each) for each in (self.roller, self.purpose) if each)
        return Refused("faces_count", message, needed=needed, sides=sides, **({"about": about} if about else {}))
