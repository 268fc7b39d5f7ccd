"""BCDice, the dice bot behind Ccfolia and Udonarium, run for real.

(answer,) = bcdice.run("Amadeus:Korean", [("RB+1>=4", [3, 5])])
"""

import json
import subprocess
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tests import npm

_SCRIPT = """
const { DynamicLoader } = require(process.argv[1]);
const { system, rolls } = JSON.parse(require("fs").readFileSync(0, "utf8"));
new DynamicLoader().dynamicLoad(system).then((System) => {
  const answers = rolls.map(([line, faces]) => {
    const bot = new System(line);
    if (faces) bot.randomizer.$random = () => faces.shift() ?? 1;
    const result = bot.eval();
    return result && { text: result.text, secret: result.secret, dice: result.rands };
  });
  process.stdout.write(JSON.stringify(answers));
});
"""


@dataclass(frozen=True)
class Answer:
    text: str
    secret: bool
    dice: list[list[int]]  # each die that it rolled, as its face and its sides

    @property
    def faces(self) -> list[int]:
        return [face for face, _sides in self.dice]


def run(system: str, lines: Iterable[str | tuple[str, Sequence[int]]]) -> list[Answer | None]:
    """The bot's answer to each line, or None for one that it does not take as a roll.

    A line paired with faces rolls those. Node takes a moment to start, so send a test's lines all at once.
    """
    rolls = [(line, None) if isinstance(line, str) else line for line in lines]
    command = [npm.node(), "-e", _SCRIPT, npm.package("bcdice")]
    asked = json.dumps({"system": system, "rolls": rolls})
    done = subprocess.run(command, input=asked, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return [answer and Answer(**answer) for answer in json.loads(done.stdout)]
