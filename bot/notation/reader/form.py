"""The answers of the newcomer's form, as one stat line."""

import re

_LEVEL_APART = re.compile(r"(\d+ )?([^\d,:(]+?)[ ,:(-]*(\d+)?\)?")


def form_line(calling: str, hp: str, armor: str, more: str) -> str:
    """A bare number means what its box asked for."""
    if apart := _LEVEL_APART.fullmatch(calling):
        calling = " ".join(filter(None, (apart[2], apart[3], apart[1]))).strip()
    if hp and "hp" not in hp.lower():
        hp = f"hp {hp}"
    if re.match(r"[-−]?\d+ ?(?:$|[,(\[])", armor):
        armor = f"AC {armor}"
    elif armor.lower() in ("no", "none"):
        armor = ""
    return ", ".join(filter(None, (calling, hp, armor, more)))
