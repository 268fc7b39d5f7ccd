"""What one member's chat box offers: whom to speak as, and what completes a command."""

from dataclasses import dataclass

from rules.common.commands import Command, Rollable, commands_for, game_commands, roller_for
from rules.system import AnyCharacter, AnySystem, AnyTable
from rules.table import Seat


@dataclass(frozen=True)
class Talk:
    game: AnySystem
    table: AnyTable  # as this member sees it
    me: Seat

    @property
    def voices(self) -> list[AnyCharacter]:
        """Their own characters, those in play first; then, for a GM, the NPCs."""
        own = [each for each in self.table.characters.values() if each.owner == self.me.id and not each.is_npc]
        return sorted(own, key=lambda each: not each.in_play) + (self.table.npcs if self.me.gm else [])

    @property
    def commands(self) -> list[Command]:
        return commands_for(self.me)

    def rollable(self, chosen: AnyCharacter | None) -> list[Rollable]:
        game, roller = game_commands(self.game), chosen or roller_for(self.table, self.me)
        return game.rollable(self.table, roller) if game and roller and roller.run_by(self.me) else []

    @property
    def hearers(self) -> list[tuple[str, list[str]]]:
        """Each other member's name, and their characters'."""
        return [
            (seat.name, [each.name for each in self.table.party if each.owner == seat.id])
            for seat in self.table.seats.values()
            if seat.id != self.me.id
        ]
