"""Cuts typed dice into tokens. Every character but a space lands in one, so none is passed over."""

import re
import string
from typing import NamedTuple

from bot.errors import Unreadable, quoted
from bot.notation.text import plain

TRY = "Try 2d6, 1d20+3 save, 4d6kh3 or 6#3d6."
AS_COMMENT = "If it is only a comment, put # before it."
_COUNTING = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)
COUNTS = {word: count for count, word in enumerate(_COUNTING.split())}

# Each character maps to just one, so that positions in the result are positions in the original.
_LOWER = str.maketrans(
    string.ascii_uppercase + "ДКХх➕﹢➖﹣✖∗➗", string.ascii_lowercase + "дкxx++--××÷"
) | {ord(char) + 0xFEE0: ord(char.lower()) for char in map(chr, range(0x21, 0x7F))}
_LETTER = r"[^\W\d_]"
_END = rf"(?!{_LETTER})"
DIE_LETTERS = "dwдк"  # English, German, and two ways in Russian.
_DIE = rf"(?:d ?|[{DIE_LETTERS}])[0-9%]"
_FACES = rf"{_DIE}(?:(?<!%)[0-9]*+)?"
# A number that goes on as dice or as a fraction belongs to neither a target nor a pool's rule.
_WHOLE = rf"(?! ?[{DIE_LETTERS}][0-9%]|\.[0-9])"
_NUMBER = rf"(?:[1-9][0-9]{{0,2}}(?:,[0-9]{{3}}(?![0-9]|{_DIE}))++|[0-9]++)"
_COUNT = rf"(?:{'|'.join(COUNTS)})(?!-?{_LETTER})"
_OPERAND = rf"(?= ?(?:[-+] ?)?(?:[0-9(½]|{_DIE})| {_COUNT})"
_ADVANTAGE = rf"(?:(?:dis-?)?adv(?:antage)?|disad|dis){_END}(?!-{_LETTER}{{2}})"
_FEW = rf"(?:[0-9]++{_WHOLE}|(?:one|two|three|four|five){_END})(?! times$)"
_SCALED = rf"(?:halved|quartered|(?:doub|trip|treb|quadrup)led)(?!-?{_LETTER})"
_REPEATED = rf"(?:(?:[0-9]++|{_COUNT}) times|twice|thrice)(?!{_OPERAND})"
_ROUNDING = rf"round(?:ed|ing)?[- ]?(?:up|down){_END}"
_BOUND = rf"m(?:in|ax)(?:imum(?: of)?|\.)?:? (?:-?{_NUMBER}{_WHOLE}|{_COUNT})"
_LAST = (
    rf"(?= ?(?:$|[-+#,;&)\]]|(?:and |with )?(?:{_ADVANTAGE}|keep |drop ))"
    rf"| (?:{_SCALED}|{_REPEATED}|{_ROUNDING}|{_BOUND}))"
)
# `keep the high ground` is prose, so the short words need a number after them, or nothing.
_EXTREME = (
    rf"(?:(?:highe|lowe)(?:st|r)|(?:best|worst|high|low|top|bottom)(?= {_FEW}|{_LAST})"
    rf"|(?:best|worst)(?= (?:die|dice|rolls?|results?|for|of|to){_END})){_END}"
)
PLACE = "(?:room|area|hex|square|zone|door|cave|level|map|module|table)"
_REROLL = "re-?roll(?:ing)? "

# A token is of the first kind whose pattern fits.
_KINDS = {
    # A quote is text that would otherwise be taken for an operator, a rule or advantage.
    "quote": rf"https?://[^\s\]]+|<(?:@[!&]?|#|a?:\w++:|t:)[0-9]++(?::\w)?>"
    rf"|(?:no|not|without|w/o) {_ADVANTAGE}|(?:tak(?:es?|ing)|took) advantage of{_END}"
    rf"|(?<={_LETTER} )(?:--?|/)(?= (?!{_DIE}|{_COUNT}{_LAST}){_LETTER})"
    rf"|a?d&d(?![0-9%]){_END}"
    rf"|{PLACE} [a-ce-wyz][0-9]++(?![\w%]){_WHOLE}"
    rf"|(?<= )[0-9]++-(?:in-[0-9]++{_WHOLE}|(?!{_ADVANTAGE}|dc){_LETTER}{{2,}}+(?![0-9]))",
    "repeat": r"(?:^|(?<=[;&,:])|(?<=[;&,:] ))[0-9]++"
    rf"(?: ?#(?= ?(?:[-+(0-9]|\[\[|{_DIE}|{_ADVANTAGE}))|(?= [0-9]++ ?{_DIE}))"
    rf"|{_REPEATED}(?:{_LAST}|(?= (?:for |vs|dc|[<>=≥≤])))",
    "comment": "#.*",
    "pool": rf"(?<![0-9%!])(?!(?<=[0-9] )d1\b){_FACES}|[0-9]++ ?{_FACES}",
    "foreign": rf"[0-9]++df|df{_END}|(?:t|tn|ro|rr|ra|ir|ie|mi|ma|min|max|cs|cf)[<>=]*+[0-9]++"
    r"|(?:[rek]|(?<=[0-9%])!++)[<>=]++[0-9]++|(?<=[0-9%])!(?:!|[0-9]++)",
    "fraction": rf"{_NUMBER}?\.[0-9]++",
    "multiple": rf"[0-9]++x(?!{_OPERAND}){_LAST}",
    "number": _NUMBER,
    "advantage": rf"(?:(?:with|at) |w/ ?)?{_ADVANTAGE}",
    "target": rf"(?:[<>]=?|=[<>=]?|[≥≤]|(?:(?:vs\.?|versus|against) )?dc ?[:=]?) ?-?{_NUMBER}"
    rf"{_WHOLE}%?|(?:vs\.?|versus) ?{_NUMBER}{_LAST}",
    "keep": rf"[kd][hl](?: ?[0-9]++{_WHOLE}|{_END})|k ?[0-9]++{_WHOLE}|d ?[0-9]++"
    rf"|(?:keep|drop|take)(?:ping|ing)? (?:the )?(?:{_FEW} {_EXTREME}|{_EXTREME}(?: {_FEW})?)"
    rf"(?! (?:and|&) (?:the )?{_EXTREME})|(?:keep|drop|best|highest|lowest) {_FEW}{_LAST}",
    "reroll": rf"r[0-9]++|{_REROLL}(?:1'?s?|ones)(?: (?:and|or|&) (?:2'?s?|twos))?"
    r"(?!\w|,? ?(?:and |or |& )?[0-9]++(?!d))",
    "explode": rf"e[0-9]++|(?<=[0-9%])e{_END}|explod(?:ing|e){_LAST}",
    # A vague token is a rule for the dice, in words that the patterns above could not finish.
    "vague": rf"(?:keep|drop) (?:the )?{_EXTREME} (?:and|&) (?:the )?{_EXTREME}"
    rf"|(?:{_REROLL}|explod(?:ing|e) )(?:on |any |all )?[0-9]++|(?:keep|drop) [0-9]\b",
    # A bare `half` or `double` counts only straight after the dice: `save for half` does not.
    "scale": rf"{_SCALED}"
    r"|(?:(?<=[0-9%!)] )|(?<=[0-9%!)], )|(?<=[0-9%!)] \())(?:half|halve|double|triple)"
    rf"(?:{_LAST}|(?= (?:damage|dmg){_END}))(?!-{_LETTER})",
    "bound": _BOUND,
    "rounding": _ROUNDING,
    "sign": rf"[-+]|(?:plus|minus|add|subtract){_OPERAND}",
    "times": rf"[*×/÷]|(?:x|times|(?:divided?|multipl(?:y|ied)) by){_OPERAND}",
    "operator": r"!=|[<>=≥≤≠^±]|(?<![0-9])%(?= ?[0-9])",
    "open": r"\(|\[\[",
    "close": r"\)|\]\]",
    "separator": rf"[,;&]|(?:and|then){_END}",
    "word": rf"w/(?= )|{_LETTER}++"
    rf"(?:[-+*×/÷&<>=^'](?!{_DIE}|{_ADVANTAGE}|dc ?[0-9]){_LETTER}++)*+",
    "mark": r"\S",
}
_TOKEN = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items()))


class NotDice(Unreadable):
    """The text is not dice, as against dice that cannot be rolled."""


class Token(NamedTuple):
    kind: str
    key: str  # The token's text in lower case, with plain signs.
    start: int
    line: str  # All that was typed.

    @property
    def typed(self) -> str:
        return self.line[self.start : self.start + len(self.key)]

    @property
    def glued(self) -> bool:
        return self.start > 0 and self.line[self.start - 1] != " "

    def refusal(self, advice: str, last: "Token | None" = None) -> NotDice:
        """Returns an error that quotes the text it can't read, and gives the advice.

        The quote runs from this token to the first space after it, or after `last`.
        """
        last = last or self
        end = (self.line + " ").index(" ", last.start + len(last.key))
        piece = self.line[self.start : end]
        place = "as dice" if piece == self.line else f"in {quoted(self.line)}"
        return NotDice(f"I can't read {quoted(piece)} {place}. {advice}")


def scan(line: str) -> list[Token]:
    return [
        Token(found.lastgroup or "", found[0], found.start(), line)
        for found in _TOKEN.finditer(plain(line).translate(_LOWER))
    ]


def number_in(key: str) -> int:
    """Returns the one number in a token, such as `1,000`, `min -1`, `six times` or `twice`."""
    if digits := re.search("-?[0-9][0-9,]*", key):
        return int(digits[0].replace(",", ""))
    counts = COUNTS | {"twice": 2, "thrice": 3}
    return next(counts[word] for word in key.split() if word in counts)


def spelled(tokens: list[Token]) -> str:
    """Returns the tokens as they were typed, less whatever has been taken from among them."""
    return "".join([each.typed if each.glued else f" {each.typed}" for each in tokens]).strip()
