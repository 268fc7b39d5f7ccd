"""What importing a file would bring, before anything is changed."""

from pydantic import BaseModel, Field

from rules.abroad.portrayal import Portrayal, portray
from rules.files import CharacterFile, open_file
from rules.settings import HouseRules
from rules.system import AnySystem
from sheets.api.shapes import Problem


class Preview(BaseModel):
    name: str
    xp: int = Field(description="What it would have to spend.")
    new: bool = Field(description="Whether that is this campaign's starting XP, rather than its own.")
    problems: list[Problem] = Field(description="The rules that it breaks here. It can be imported all the same.")


def preview(file: CharacterFile, system: AnySystem, rules: HouseRules) -> tuple[Preview, Portrayal]:
    opened = open_file(file, system, rules)
    xp = rules.starting_xp if opened.xp is None else opened.xp
    problems = [Problem(**problem.as_json()) for problem in system.problems(opened.sheet, rules)]
    who = portray(file.model_copy(update={"xp": xp}), opened.sheet, system, rules)
    return Preview(name=file.name, xp=xp, new=opened.xp is None, problems=problems), who
