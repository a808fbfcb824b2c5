"""Takes out of a roll whatever may stand anywhere in it, and leaves its arithmetic and words."""

import re

from bot.notation.formula.pools import D20, read_pool, with_advantage, with_rule
from bot.notation.formula.rolls import Target
from bot.notation.formula.terms import Pool, TableDice
from bot.notation.formula.tokens import AS_COMMENT, Token, number_in
from bot.notation.formula.worded import ADJUSTMENTS

RULES = ("keep", "reroll", "explode")
_REFUSED = {
    "foreign": f"That is notation from another game, or another bot. {AS_COMMENT}",
    "multiple": f"To multiply, write x2. To repeat, write 2# first. {AS_COMMENT}",
    "vague": "Write the rule in short, as in 4d6kh3, 4d6r2 or 3d6!, or put # before a comment.",
}
_SYMBOLS = {"≥": ">=", "=>": ">=", "≤": "<=", "=<": "<=", "==": "="}
_SPACED = re.compile("([0-9]+) ")
_TARGET = re.compile(r"([<>=≥≤]*)[^-0-9]*(-?[0-9,]+)")


class Clauses:
    """One roll's repeats, target and pools, with the tokens that are left."""

    def __init__(self, tokens: list[Token]) -> None:
        self.rest: list[Token] = []
        self.pools: dict[int, Pool | TableDice] = {}  # Each key is where the pool's token starts.
        self.repeats: int | None = None
        self.target: Target | None = None
        self.advantage = False
        self._repeat: Token | None = None
        rules: list[tuple[Token, Token | None]] = []
        for token in tokens:
            before = self.rest[-1] if self.rest else None
            if token.key == "!" and before and before.kind == "pool" and not self.target:
                rules.append((token._replace(kind="explode"), before))
            elif token.key == "e" and not (before and before.kind == "pool"):
                self._take(token._replace(kind="word"))  # This `e` is a word, as in `D&D 5e`.
            elif token.kind in RULES:
                rules.append((token, before))
            else:
                self._take(token)
        for rule, before in rules:
            self._apply(rule, before)
        if words := [each for each in self.rest if each.kind == "advantage"]:
            self._double(words)

    def _take(self, token: Token) -> None:
        if token.kind in _REFUSED:
            raise token.refusal(_REFUSED[token.kind])
        if token.kind == "repeat":
            if self.repeats is not None:
                raise token.refusal("Say once how many times to roll, as in 6#3d6.")
            self.repeats = number_in(token.key)
            self._repeat = token
        elif token.kind == "target":
            if self.target or not self.rest:
                raise token.refusal("A roll takes one target, after its dice: 1d20+3 >= 15.")
            if token.glued and self.rest[-1].kind == "word":
                # `crit>19` is about the word, and not about the total.
                raise self.rest[-1].refusal(f"Put a space before a target. {AS_COMMENT}", token)
            symbol, number = _TARGET.findall(token.key)[0]
            symbol = _SYMBOLS.get(symbol, symbol or ">=")
            self.target = Target(symbol, int(number.replace(",", "")))
        elif self.target and token.kind in ("sign", "times", "pool", *ADJUSTMENTS):
            raise token.refusal("The target is one number, and comes last: 1d20+3 >= 15.")
        else:
            if token.kind == "pool":
                self._check_count(token)
                self.pools[token.start] = read_pool(token)
            self.rest.append(token)

    def _check_count(self, pool: Token) -> None:
        """Refuses a number that may be either a modifier or the count of the dice after it.

        The 2 in `d20+2 d8+1` is no count of d8, unless earlier dice are spaced that way too.
        """
        found = _SPACED.match(pool.key)
        if not (found and self.rest and self.rest[-1].kind in ("sign", "times")):
            return
        is_habit = any(each.kind == "pool" and _SPACED.match(each.key) for each in self.rest)
        if pool.glued or not is_habit:
            count, die = found[1], pool.key[found.end() :].replace(" ", "")
            raise pool.refusal(
                f"For two rolls, put ; between them: {count}; {die}. For one, write {count}{die}."
            )

    def _apply(self, rule: Token, before: Token | None) -> None:
        """Applies a rule to the pool that it follows, or else to the roll's only pool."""
        if before and before.kind == "pool":
            place = before.start
        elif before and before.kind == "word" and re.fullmatch("[a-z] ?[0-9]+", rule.key):
            # `crypt k3` may well be a place on a map.
            raise rule.refusal(f"Put it straight after its dice. {AS_COMMENT}")
        elif before and len(self.pools) == 1:
            (place,) = self.pools
        else:
            raise rule.refusal("Put it straight after the dice that it is for, as in 4d6kh3+1d4.")
        pool = self.pools[place] = with_rule(self.pools[place], rule)
        follows_repeat = self._repeat and self.rest[0].start < self._repeat.start < rule.start
        if follows_repeat and rule.kind == "keep" and pool.rule[0] == "k" and pool.amount == 1:
            # `1d20 twice, keep highest` chooses between the rolls, and not among one roll's dice.
            raise rule.refusal("To keep one of several, roll them together, as in 2d20kh1.")

    def _double(self, words: list[Token]) -> None:
        """Turns the roll's one d20 into two."""
        word, pair = words[0], with_advantage(words[0])
        if other := next((each for each in words if with_advantage(each) != pair), None):
            raise other.refusal("Advantage and disadvantage cancel out: leave out both.")
        twenties = {
            place: pool
            for place, pool in self.pools.items()
            if isinstance(pool, Pool) and pool.faces == 20
        }
        if list(twenties.values()) == [pair] and self.rest[0] != word:
            # The dice say it already, so here the word is a comment.
            self.rest = [
                token._replace(kind="word") if token.kind == "advantage" else token
                for token in self.rest
            ]
            return
        self.advantage = True
        # After a word the d20 is not implied: `stelth adv` is more likely a mistyped macro.
        leads = self.rest[0] == word
        self.rest = [each for each in self.rest if each.kind != "advantage"]
        has_term = self.rest and self.rest[0].kind in ("pool", "number", "open")
        if leads and not twenties and not has_term:
            self.rest.insert(0, word._replace(kind="pool"))
            twenties = {word.start: D20}
        place, pool = twenties.popitem() if len(twenties) == 1 else (0, None)
        if not pool or pool.count > 1 or pool.rule:
            raise word.refusal(
                "It needs a single d20. For other dice, say which to keep, as in 2d6kh1. "
                + AS_COMMENT
            )
        self.pools[place] = Pool(2, 20, pool.exploding, pair.rule, 1, pool.reroll)
