"""A fight in the bare engine. Each command must use exactly the dice that it is given."""

from bot.engine import commands, events
from bot.engine.commands import Recruit, Situation
from bot.engine.step import step
from bot.notation.dice import Dice
from bot.notation.statline import read_stats
from bot.rules import Options, rules_for
from bot.rules.odds import odds
from bot.service.access import Access
from bot.service.caller import Caller
from bot.service.requests import combat, effects, magic
from tests.support.dice import Scripted

GM, PLAYER = 1, 2
PARTY_FIRST, MONSTERS_FIRST = (6, 1), (1, 6)
# In 2d6, whatever the modifiers: a natural 12 is safe.
SAFE = (6, 6)


def recruit(name, line, side):
    """Hit points are 20 unless the line says otherwise."""
    stats = read_stats(line if "hp" in line else f"{line}, hp 20").stats
    return Recruit(name, stats, side, PLAYER if side == "Party" else None)


class Skirmish:
    def __init__(self, party, monsters, initiative=PARTY_FIRST, surprised="nobody", **options):
        if options.pop("individual", False):  # `initiative` is the dice here.
            options["initiative"] = "individual"
        self.rules = rules_for(Options(**options))
        self.fight = None
        recruits = [recruit(*each, "Party") for each in party.items()]
        recruits += [recruit(*each, "Monsters") for each in monsters.items()]
        opening = commands.Start(
            GM, self.rules.options.system, surprised=surprised, recruits=tuple(recruits)
        )
        self.run(opening, (1,) * (int(self.rules.distance[0]) + 2))
        if initiative is not None:
            self.run(commands.Initiative(), initiative)

    def __getitem__(self, name):
        return self.access.one(name)

    @property
    def access(self):
        return Access(Caller(GM, 1, 1, 0), self.fight, self.rules)

    def run(self, command, dice=()):
        rng = Scripted(*dice)
        self.fight, happened = step(self.fight, command, self.rules, Dice(rng))
        assert not rng.faces, f"left over: {list(rng.faces)}"
        return happened

    def ask(self, request, dice=()):
        return self.run(request.resolve(self.access).command, dice)

    def attack(self, kind, attacker, target, dice=(), weapon=None, force=False, **situation):
        strike = combat.Attack(kind, target, attacker, weapon, Situation(**situation), force)
        return self.ask(strike, dice=dice)

    def melee(self, attacker, target=None, dice=(), **options):
        return self.attack("melee", attacker, target, dice, **options)

    def shoot(self, attacker, target, dice=(), **options):
        return self.attack("missile", attacker, target, dice, **options)

    def next(self, dice=()):
        return self.run(commands.Next(), dice)

    def add(self, name, line, side):
        return self.run(commands.Add((recruit(name, line, side),)))

    def shield(self, who, dice=(), hit=None):
        return self.ask(combat.Shield(who, hit), dice=dice)

    def retreat(self, who, how="fighting", dice=()):
        return self.ask(combat.Retreat(who, how), dice=dice)

    def parry(self, who, ally=None):
        return self.ask(combat.Parry(who, ally))

    def cast(self, who, spell="sleep"):
        return self.ask(magic.Cast(spell, who))

    def hp(self, who, change, dice=(), half=None):
        return self.ask(effects.ChangeHp(who, change, half), dice=dice)

    def condition(self, who, name, rounds=None, prowess=None, defense=None):
        return self.ask(effects.AddCondition(who, name, rounds, prowess, defense))

    def foes(self, name):
        return {each.name for each in self.fight.by_ids(self[name].foes)}

    def odds(self, attacker, target, kind="melee", weapon="", **situation):
        who, targets = (self[attacker].id,), (self[target].id,)
        attack = commands.Attack(kind, who, targets, weapon, Situation(**situation))
        return odds(self.fight, self.rules, attack)


def duel(attacker, defender, **options):
    """`A`, whose step it is, and `D`."""
    return Skirmish({"A": attacker}, {"D": defender}, **options)


def only(kind, happened):
    return [event for event in happened if isinstance(event, kind)]


def blows(happened):
    """Who struck at whom, in order."""
    return [(event.attacker, event.defender) for event in only(events.Attacked, happened)]


def named(modifiers):
    return {modifier.label: modifier.value for modifier in modifiers}
