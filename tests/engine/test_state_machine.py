"""Random commands under random options, holding the invariants of a fight."""

import random
from collections import Counter

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from bot.cogs.encounter.tracker import gm_view
from bot.cogs.story import story
from bot.engine import commands, events
from bot.engine.commands import Situation
from bot.engine.conditions import KNOWN
from bot.engine.party.undo import restored
from bot.engine.rolls import total_of
from bot.engine.step import step
from bot.errors import Refusal
from bot.notation.consequences import read_consequences
from bot.notation.dice import Dice
from bot.notation.expression import read_amount
from bot.notation.spells import known_spells
from bot.notation.statline import read_stats
from bot.notation.stats import Effect
from bot.rules import OPTIONS, SYSTEMS, Options, rules_for
from bot.service.views.encounter import view_of
from bot.service.views.secrets import Audience
from bot.storage.codec import EVENTS, FIGHT
from tests.support.skirmish import only, recruit

LINES = [
    "Fighter 4, hp 12, STR 15, HEART +1, plate, shield +1, sword +1 (1d8), bow",
    "Thief 2, hp 5, DEX 16, leather, ring of protection, dagger",
    "HD 1-1, hp 3, AC 6, ML 6",
    "HD 5, hp 16, AC 4, 2 × claw (1d3), bite (2d6), ML 8",
    "HD 2, hp 6, shield, bow",
    "Cleric 6, hp 14, shield, staff, mace",
    "HD 3, hp 9, claw (1d3, paralysis), touch (drain 1), regenerates 1, undead",
    "HD 3, hp 9, bite (1d4, poison), breath (hp, fire, 1/day), half damage",
]
CARRIED_OUT = {
    commands.Attack: (events.Attacked, events.Engaged),
    commands.Retreat: (events.Retreated,),
    commands.Cast: (events.SpellDeclared, events.SpellResolved),
    commands.Use: (events.PowerUsed,),
    commands.Turn: (events.Turned,),
    commands.Try: (events.Tried,),
}
SIDES = ["Party", "Monsters", "Wolves"]
options = st.builds(
    Options, **{option.attribute: st.sampled_from(option.values) for option in OPTIONS[1:]}
)
places = st.integers(0, 20)
groups = st.lists(places, min_size=1, max_size=3)


def tells_of(event, order, name):
    """Does the event show the order being carried out by `name`, or say why it is not?"""
    if isinstance(event, events.Lapsed):
        return name in event.reason
    if not isinstance(event, (events.Withdrawn, *CARRIED_OUT[type(order)])):
        return False
    doers = (
        getattr(event, role, None) for role in ("name", "caster", "attacker", "user", "cleric")
    )
    return name in (*doers, *getattr(event, "names", ()))


class Fighting(RuleBasedStateMachine):
    system = ""

    @initialize(options=options, seed=st.integers(0, 10**6), begun=st.booleans())
    def start(self, options, seed, begun):
        self.rules, self.dice = rules_for(options, self.system), Dice(random.Random(seed))
        recruits = [
            recruit(f"N{n}", line, SIDES[n not in (0, 1, 5)]) for n, line in enumerate(LINES)
        ]
        opening = commands.Start(1, self.system, recruits=tuple(recruits))
        self.fight, _ = step(None, opening, self.rules, self.dice)
        self.history, self.resolved = [], frozenset()
        if begun:
            self.play(commands.Initiative())

    def ids(self, group):
        everyone = list(self.fight.combatants)
        return tuple(dict.fromkeys(everyone[place % len(everyone)] for place in group))

    def play(self, command):
        before, stored = self.fight, FIGHT.dump(self.fight)
        try:
            self.fight, happened = step(before, command, self.rules, self.dice)
        except Refusal:
            return
        finally:
            assert FIGHT.dump(before) == stored
        self.history.append((stored, self.resolved))
        assert EVENTS.load(EVENTS.dump(happened)) == happened
        assert story(happened, self.rules) or not happened
        self.check_totals(before, command, happened)
        self.check_pairs(command, happened)
        self.check_orders(before, command, happened)
        self.check_stunts(before, happened)

    def check_orders(self, before, command, happened):
        """An order is still held, or has been carried out, or its owner is told why not."""
        given = (command,) if isinstance(command, commands.Order) else ()
        for order in (*before.held, *given):
            for actor in self.fight.by_ids(order.who):
                alike = (held for held in self.fight.held if type(held) is type(order))
                is_held = any(actor.id in held.who for held in alike)
                # A group's order goes on without a word about those of it who have fallen.
                was_out = actor.out and (before.combatants[actor.id].out or order.who[1:])
                was_fought = isinstance(order, commands.Attack) and actor.fought
                is_told = any(tells_of(event, order, actor.name) for event in happened)
                assert is_held or is_told or was_out or was_fought, (order, happened)

    def check_stunts(self, before, happened):
        """No stunt outlasts its step, and none goes without a word."""
        gone = {each.id for each in before.stunts} - {each.id for each in self.fight.stunts}
        assert self.fight.step == before.step or len(gone) == len(before.stunts)
        assert len(only(events.Ruled | events.Lapsed | events.Withdrawn, happened)) >= len(gone)

    def check_totals(self, before, command, happened):
        lost = Counter()
        for blow in only(events.Attacked, happened):
            assert blow.total == sum(blow.dice) + total_of(blow.modifiers)
            lost[blow.defender] += blow.damage
            if self.system == "2d6":
                safe = sum(blow.dice) == 12 or (sum(blow.dice) > 2 and blow.total >= 8)
                assert bool(blow.wound) != safe
            elif self.system == "d6" and blow.dice and not blow.confirmation:
                assert (blow.outcome != "miss") == (blow.total >= 4)
        for answer in only(events.Shielded, happened):
            lost[answer.defender] -= answer.restored
        for change in only(events.HpChanged, happened):
            lost[change.name] -= change.change or 0
        is_exact = not only(events.Felled | events.Drained, happened)
        # A knockout stops at 0 hit points, whatever the damage.
        is_exact &= not any(blow.subdues for blow in only(events.Attacked, happened))
        if is_exact and not isinstance(command, commands.ChangeHp | commands.Edit):
            for old in before.by_ids(self.fight.combatants):
                now = self.fight.combatants[old.id]
                assert now.hp == min(old.hp - lost[old.name], old.max_hp)

    def check_pairs(self, command, happened):
        """Only force, or a retreat, makes one fighter strike at another twice in a round."""
        leaving, now = set(), set()
        for event in happened:
            if isinstance(event, events.Retreated):
                leaving.update(event.names)
            elif isinstance(event, events.Attacked) and event.defender not in leaving:
                now.add((event.round, event.kind, event.attacker, event.defender))
        assert getattr(command, "force", False) or not now & self.resolved
        if self.fight.step:  # A blow that is forced before initiative belongs to no round.
            self.resolved |= now

    @rule(
        kind=st.sampled_from(["melee", "melee", "missile"]),
        who=groups,
        foes=st.lists(places, max_size=3),
        advantage=st.integers(0, 2),
        extra=st.sampled_from(["", "", "", "subdue", "force", "power"]),
    )
    def attack(self, kind, who, foes, advantage, extra):
        situation = Situation(advantage, power=extra == "power")
        force, subdue = extra == "force", extra == "subdue" and kind == "melee"
        who, foes = self.ids(who), self.ids(foes)
        self.play(commands.Attack(kind, who, foes, "", situation, force, subdue=subdue))

    @rule(width=st.sampled_from([None, 1, 2]))
    def set_front(self, width):
        self.play(commands.SetFront(width))

    @rule(
        who=groups,
        foes=st.lists(places, max_size=3),
        by=st.sampled_from([None, "works", "fails", "attack", "missile", "check"]),
        follows=st.sampled_from(["", "2d6 fire, prone", "save breath, held, pinned", "dies"]),
    )
    def stunt(self, who, foes, by, follows):
        self.play(commands.Try(self.ids(who), "leap", self.ids(foes)))
        for stunt in self.fight.stunts if by else ():
            self.play(commands.Rule(stunt.id, by, read_consequences(follows), "STR"))

    @rule(attacks=st.booleans())
    def close_step(self, attacks):
        if attacks:
            self.play(commands.AllAttack(tuple(self.fight.combatants)))
        self.play(commands.Next() if self.fight.step else commands.Initiative())

    @rule(who=groups, how=st.sampled_from(["fighting", "fighting", "flee", "free"]))
    def retreat(self, who, how):
        self.play(commands.Retreat(self.ids(who), how))

    @rule(who=groups, which=st.integers(0, 4), ally=places)
    def act(self, who, which, ally):
        ids = self.ids(who)
        deeds = (commands.Shield(ids), commands.Cast(ids, "web"), commands.Cancel(ids))
        self.play((*deeds, commands.Parry(ids), commands.Parry(ids, *self.ids([ally])))[which])

    @rule(who=places, spell=st.sampled_from(list(known_spells().values())), foes=groups)
    def cast(self, who, spell, foes):
        self.play(commands.Cast(self.ids([who]), spell.name, self.ids(foes)))

    @rule(who=groups, foes=groups, which=st.integers(0, 3))
    def work_a_wonder(self, who, foes, which):
        ids, foes = self.ids(who), self.ids(foes)
        trap = commands.Save(ids, Effect("poison", condition="asleep"), read_amount("1d6"))
        deeds = commands.Use(ids, "breath", foes), commands.Turn(ids), commands.Aim(ids, foes), trap
        self.play(deeds[which])

    @rule(who=places)
    def wield(self, who):
        (wielder,) = self.fight.by_ids(self.ids([who]))
        if wielder.stats.routines:
            self.play(commands.Wield((wielder.id,), 0))

    @rule(who=groups, change=st.sampled_from("-+="))
    def change_hp(self, who, change):
        self.play(commands.ChangeHp(self.ids(who), change, read_amount("1d8")))

    @rule(who=places, name=st.sampled_from(list(KNOWN)), rounds=st.integers(-1, 1))
    def condition(self, who, name, rounds):
        ids = self.ids([who])
        lifting = commands.RemoveCondition(ids, name)
        self.play(lifting if rounds < 0 else commands.AddCondition(ids, name, rounds))

    @rule(
        who=places, line=st.sampled_from(LINES), side=st.sampled_from(SIDES), how=st.integers(0, 2)
    )
    def change_roster(self, who, line, side, how):
        (target,) = self.ids([who])
        if how == 0 and len(self.fight.combatants) > 1:
            self.play(commands.Remove((target,)))
        elif how == 1:
            self.play(commands.Edit({target: read_stats(line).stats}, side))
        else:
            self.play(commands.Add((recruit(f"N{self.fight.last_id + 9}", line, side),)))

    @rule()
    def undo(self):
        if self.history:
            stored, self.resolved = self.history.pop()
            self.fight = restored(FIGHT.load(stored), self.fight)
            same = self.fight.copy()
            same.last_id = FIGHT.load(stored).last_id
            assert FIGHT.dump(same) == stored

    @invariant()
    def survives_storage(self):
        assert FIGHT.load(FIGHT.dump(self.fight)) == self.fight

    @invariant()
    def pairs_are_mutual_and_between_able_enemies(self):
        for each in self.fight.combatants.values():
            assert each.hp <= each.max_hp
            for foe in (self.fight.combatants[foe] for foe in each.foes):
                assert each.id in foe.foes and foe.side != each.side and foe.able

    @invariant()
    def the_subdued_are_unconscious_at_0(self):
        for each in self.fight.combatants.values():
            assert not each.is_subdued or (each.hp == 0 and each.downed and each.helpless)

    @invariant()
    def the_front_holds_all_but_those_whom_the_gm_sent_past(self):
        engaged = [each for each in self.fight.members("Monsters") if each.player is None]
        ours = {each.id for each in self.fight.members("Party")}
        held = [each for each in engaged if ours & set(each.foes) and not each.is_past_front]
        assert not self.fight.front or len(held) <= self.fight.front

    @invariant()
    def open_hits_are_on_the_living_unless_a_shield_could_break(self):
        for hit in self.fight.hits:
            assert self.fight.combatants[hit.victim].hp > 0 or (
                hit.fall and self.rules.breaks_shields
            )

    @invariant()
    def the_tracker_can_show_it(self):
        assert gm_view(view_of(1, self.fight, self.rules, Audience(True), with_stats=True))


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_invariants_hold(system):
    budget = settings(max_examples=settings().max_examples // 3, stateful_step_count=40)
    run_state_machine_as_test(type("Fighting", (Fighting,), {"system": system}), settings=budget)
