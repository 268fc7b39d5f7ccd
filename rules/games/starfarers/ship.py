"""The crew's one ship: its name, its fuel, and what is broken aboard. Any of the crew can change it."""

from typing import Annotated, Literal

from pydantic import Field

from rules.actions import Who, action
from rules.games.starfarers.checks import must_be_aboard
from rules.games.starfarers.state import Check, Fault, Table, Turn
from rules.inputs import Digits, Flag, Id, Input, Name
from rules.refusals import Refusal, Refused, refuse_if
from rules.words import _

MOST_FUEL = 99
MOST_FAULTS = 20
FAULTS = {"small": _("A small fault"), "serious": _("A serious fault"), "device": _("A broken device")}


class Named(Input):
    name: Name


class Refuel(Input):
    amount: Annotated[int, Field(ge=-MOST_FUEL, le=MOST_FUEL), Digits] = Field(description="Below 0, it is spent.")


class Adrift(Input):
    adrift: Flag


class OnFault(Input):
    fault: Id


@action(Who.MEMBER, undoable=True)
def name_ship(turn: Turn, given: Named) -> None:
    """Names the ship."""
    must_be_aboard(turn)
    turn.state.ship.name = given.name
    turn.tell("ship_named", ship=given.name)


@action(Who.MEMBER, undoable=True)
def refuel(turn: Turn, given: Refuel) -> None:
    """Adds or spends fuel. Any fuel taken on ends a drift."""
    must_be_aboard(turn)
    refuse_if(why_not_refuel(turn.table, given.amount))
    if given.amount:
        change_fuel(turn, given.amount)
        turn.tell("refuelled", amount=given.amount, fuel=fuel_of(turn.table))


@action(Who.GM, undoable=True)
def set_adrift(turn: Turn, given: Adrift) -> None:
    """Sets the ship adrift, or rescues it, leaving its fuel as it is."""
    if turn.state.ship.adrift != given.adrift:
        turn.state.ship.adrift = given.adrift
        turn.tell("drift_changed", adrift=given.adrift)


@action(Who.MEMBER, undoable=True)
def report_fault(turn: Turn, given: Named) -> Fault:
    """Lists something as broken until it is repaired."""
    must_be_aboard(turn)
    if len(turn.state.ship.faults) >= MOST_FAULTS:
        raise Refused("too_many_faults", _("The list holds {most} faults at most.", most=MOST_FAULTS))
    fault = add_fault(turn, "device", given.name)
    turn.tell("fault_reported", fault=fault)
    return fault


@action(Who.MEMBER, undoable=True)
def repair(turn: Turn, given: OnFault) -> None:
    """Takes a fault or a broken device off the list."""
    must_be_aboard(turn)
    fault = next((each for each in turn.state.ship.faults if each.id == given.fault), None)
    if not fault:
        raise Refused("no_fault", _("That has already been repaired."))
    turn.state.ship.faults.remove(fault)
    turn.tell("repaired", fault=fault)


def fuel_of(table: Table) -> int:
    return table.settings.starting_fuel if table.state.ship.fuel is None else table.state.ship.fuel


def why_not_refuel(table: Table, amount: int) -> Refusal | None:
    if fuel_of(table) + amount < 0:
        return Refusal("no_fuel", _("The ship has only {fuel} fuel.", fuel=fuel_of(table)))
    if fuel_of(table) + amount > MOST_FUEL:
        return Refusal("tank_full", _("The ship holds {most} fuel at most.", most=MOST_FUEL))
    return None


def change_fuel(turn: Turn, amount: int, check: Check | None = None) -> None:
    """Owing more than the ship has leaves it at 0 and adrift."""
    ship, had, was_adrift = turn.state.ship, fuel_of(turn.table), turn.state.ship.adrift
    ship.fuel = max(0, min(MOST_FUEL, had + amount))
    ship.adrift = amount < 0 and (was_adrift or had + amount < 0)
    turn.relies_on.append(("state", "ship", "adrift"))  # or an undo could leave it adrift with fuel aboard
    if check:
        check.fuel, check.adrift = ship.fuel - had, ship.adrift != was_adrift


def add_fault(turn: Turn, kind: Literal["small", "serious", "device"], name: str, check: Check | None = None) -> Fault:
    """A full list forgets its oldest, rather than hold up a roll."""
    ship, fault = turn.state.ship, Fault(id=turn.new_id(), kind=kind, name=name, check=check.id if check else None)
    ship.faults = [*ship.faults, fault][-MOST_FAULTS:]
    return fault


def take_back(turn: Turn, check: Check) -> None:
    ship = turn.state.ship
    ship.faults = [fault for fault in ship.faults if fault.check != check.id]
    if check.fuel:
        ship.fuel = max(0, min(MOST_FUEL, fuel_of(turn.table) - check.fuel))
    if check.adrift:
        ship.adrift = check.move != "jump" and not ship.fuel
