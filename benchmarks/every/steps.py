"""What a case is made of: a scene, and the things that users do in it."""

from dataclasses import dataclass
from enum import Enum
from typing import Any

from bot.ui import control_ids as ids

GM = "GM"


class Scene(Enum):
    """Where a case starts. Each scene follows from the one before it."""

    ALONE = "everyone has a library, and the channel has no party"
    CAMP = "the party is between fights"
    MEETING = "a fight is open, and initiative is yet to be rolled"
    FIGHT = "it is the party's step, and nobody is engaged"


@dataclass(kw_only=True)
class Step:
    by: str = GM
    faces: tuple[int, ...] = ()  # The first dice show these, and the rest are seeded.
    # Words of the reply. They must be given if it is plain text in private, as a refusal is, or a
    # preview, or a request to the GM.
    says: str = ""


@dataclass
class Command(Step):
    command: str
    options: dict[str, Any]

    @property
    def name(self) -> str:
        return f"/{self.command}"


@dataclass
class Suggest(Step):
    command: str
    option: str
    filled: dict[str, Any]

    @property
    def name(self) -> str:
        return f"/{self.command} {self.option}: autocomplete"


@dataclass
class Use(Step):
    """Uses the newest control of a kind. `label` picks one of several, or a menu's entry."""

    kind: type[ids.Control]
    label: str = ""

    @property
    def name(self) -> str:
        return f"{ids.action_of(self.kind)} control"


@dataclass
class Submit(Step):
    """Sends the form that the step before has opened."""

    form: str
    boxes: dict[str, Any]  # A menu takes a list of its values.

    @property
    def name(self) -> str:
        return f"{self.form} form"


@dataclass
class LoneButton(Step):
    """Posts a button that only an earlier release draws, or only a slow reply."""

    control: ids.Control


def do(
    command: str, /, by: str = GM, faces: tuple[int, ...] = (), says: str = "", **options: Any
) -> Command:
    return Command(command, options, by=by, faces=faces, says=says)


class Case:
    """Steps that are played in a scene. The last is the one that is timed, and names the case."""

    def __init__(self, scene: Scene, *steps: Any, note: str = "") -> None:
        self.scene, self.before, self.timed = scene, steps[:-1], steps[-1]
        self.name = f"{self.timed.name}, {note}" if note else self.timed.name
