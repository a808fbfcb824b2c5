"""The refusals that users see. Their text is plain: whoever shows it escapes it."""


class Refusal(Exception):
    """A command that changed nothing. The message says why, and what to do instead."""


class Unreadable(Refusal):
    """Typed text or a file could not be understood."""


class SeveralValues(Unreadable):
    """Text that leaves a choice open, such as `HD 5-8`. Any of `choices` can replace `piece`."""

    def __init__(self, piece: str, choices: list[str]) -> None:
        self.piece, self.choices = piece, choices
        super().__init__(
            f"{quoted(piece)} varies. Pick one value, from {choices[0]} to {choices[-1]}."
        )


class UnknownName(Refusal):
    """A name fits nothing, or more than one thing."""


class NotAllowed(Refusal):
    """The command is somebody else's to give."""


class AgainstTheRules(Refusal):
    """The rules do not allow it at this point of the fight."""


class OverLimit(Refusal):
    """Input past one of the stated limits."""


class StorageFault(Refusal):
    """The database could not be read or written."""


class AlreadyDone(Exception):
    """Discord delivered an interaction again, and the first delivery has acted."""


class CannotStart(Exception):
    """A problem that the host has to mend. The message says how."""


def quoted(text: str) -> str:
    """Quotes a user's text for a refusal, cut short so that the advice after it survives."""
    return f"“{text}”" if len(text) <= 60 else f"“{text[:59]}…”"
