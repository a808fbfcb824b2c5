"""A case for each command, control and form. A new one is a line beside its feature's.

A step is the GM's unless `by` names a player. Nell has no character, and Brann has a library.
An autocomplete needs a line, with `Suggest`, only if its command's case leaves it nothing to offer.
"""

from benchmarks.every.steps import Case, LoneButton, Scene, Submit, Use, do
from benchmarks.every.table import LURKER, OMENS, SHEETS
from bot.ui import control_ids as ids

ALONE, CAMP, MEETING, FIGHT = Scene
LOW = (1,) * 6
FIGHTER = {"name": "Osric", "class": "Fighter 1", "hp": "6", "more": "chain, sword"}
FILE = ("more.txt", "".join(f"Crawler {letter}: {LURKER}\n" for letter in "abcdefghij").encode())

# Steps that several cases begin with
melee = do("melee", "Brann", target="Ogre")
get_hit = do("melee", "Brann", LOW, target="Ogre")
battle = do("melee", attacker="Party", target="Monsters", force=True)
next_step = do("next")
stunt = do("try", "Brann", what="kick the brazier at them", target="Goblin")
lurk = do("encounter add", name="Ghoul", hidden=True)
bless = do("condition add", who="Party", name="blessed")
cast_later = do("cast", "Mira", spell="sleep")
dragon = do("encounter add", name="Chimera")
explore = do("party explore", wanderers="ogre")
save_table = do("table save", name="omens", rows=OMENS)
leave_a_gap = do("table save", name="omens", rows="1-2 A wind; 4-6 A bell", says="gap")
earn = do("party award", xp=5_000, who="Brann")
slay = do("hp", who="Monsters", change="-200")
end = do("encounter end")
show_party = do("party show")
show_mira = do("party show", "Mira", who="Mira")
doubt = do(
    "bestiary save",
    name="Imp",
    stats="HD 2, AC 5, bite 1d6 or maybe frobnicates twice 3",
    says="Accept",
)
ask_to_join = do("encounter join", "Nell", name="Osric", stats=SHEETS["Brann"], says="Admit")
offer_join = Use(ids.Join, by="Nell", says="You need a character")
roll_up = do("character roll", "Nell", (4,) * 18)
resave = do("character save", "Brann", name="Brann", stats="Fighter 1, hp 5, sword")
offer_retreat = Use(ids.Retreat, by="Brann", says="Brann")
offer_undo = Use(ids.Undo, says="Take back")
offer_checks = Use(ids.Checks, by="Wick", says="What does Wick try")
offer_rest = Use(ids.OfferRest, says="How long")
pick_potion = (
    do("party show", "Brann", who="Brann"),
    Use(ids.PickFeat, "Potion", by="Brann", says="uses"),
)
ask_attacker = Use(ids.Melee, "Ogre", says="Who fights")
ask_to_forget = do("forget", says="This deletes")


def deed(by: str, label: str, says: str = "") -> tuple[Use, Use]:
    return Use(ids.More, by=by, says="What does"), Use(ids.Deed, label, by=by, says=says)


CASES = [
    # Combat
    Case(FIGHT, melee),
    Case(FIGHT, battle, note="a whole side"),
    Case(FIGHT, do("shoot", "Wick", target="Ogre")),
    Case(FIGHT, do("odds", "Brann", target="Ogre")),
    Case(FIGHT, get_hit, do("shield", "Brann")),
    Case(FIGHT, do("retreat", "Brann", how="flee")),
    Case(
        CAMP,
        do("encounter start", monsters="ogre", system="d6", surprised="nobody"),
        do("init", faces=(6, 1)),
        do("parry", "Brann"),
    ),
    Case(FIGHT, Use(ids.Melee, "Ogre", by="Brann")),
    Case(FIGHT, Use(ids.Missile, "Ogre", by="Wick")),
    Case(FIGHT, next_step, Use(ids.Ahead, by="Brann", says="Pick your foe")),
    Case(FIGHT, ask_attacker, Use(ids.Attacker, "Brann")),
    Case(FIGHT, offer_retreat),
    Case(FIGHT, offer_retreat, Use(ids.Leave, "Flee", by="Brann")),
    Case(
        FIGHT,
        do("encounter add", name="Orc", count="60"),
        do("save", who="Monsters", vs="breath"),
        Use(ids.Details),
    ),
    Case(FIGHT, get_hit, Use(ids.Shield, by="Brann")),
    Case(FIGHT, get_hit, Use(ids.AnyShield, by="Brann")),
    Case(
        ALONE, do("melee", faces=LOW, attacker=SHEETS["Brann"], target="ogre"), Use(ids.QuickShield)
    ),
    # Effects
    Case(FIGHT, bless),
    Case(FIGHT, bless, do("condition remove", who="Party", name="blessed")),
    Case(FIGHT, do("hp", who="Goblin", change="-1d6")),
    Case(FIGHT, do("save", who="Party", vs="breath", damage="3d6")),
    # Magic
    Case(FIGHT, do("cast", "Mira", spell="sleep", target="Goblin")),
    Case(FIGHT, do("use", "Brann", power="potion of healing")),
    Case(FIGHT, do("encounter add", name="Skeleton", count="4"), do("turn", "Sera")),
    Case(FIGHT, cast_later, next_step, next_step, Use(ids.Aim, "Goblin", by="Mira")),
    Case(
        FIGHT,
        do("encounter add", name="Pip", stats="HD 1, hp 4"),
        do("cast", "Mira", spell="charm person", target="Pip"),
        next_step,
        next_step,
        Use(ids.Person),
    ),
    Case(FIGHT, dragon, next_step, Use(ids.Power, says="Whom"), Use(ids.Power, "Brann")),
    Case(CAMP, show_mira, Use(ids.Memorize, by="Mira")),
    Case(CAMP, show_mira, Use(ids.ForgetSpell, by="Mira")),
    # Pack
    Case(CAMP, do("pack show", "Brann")),
    Case(CAMP, do("pack change", "Brann", item="torch", count=2)),
    Case(CAMP, do("pack give", "Brann", item="torch", to="Sera")),
    Case(FIGHT, *deed("Brann", "potion", "uses"), Use(ids.UseItem, "Brann", by="Brann")),
    Case(FIGHT, *deed("Wick", "silver", "Target"), Use(ids.ShootWith, "Ogre", by="Wick")),
    # Stunts
    Case(FIGHT, stunt),
    Case(
        FIGHT,
        *deed("Brann", "Try something"),
        Submit("try", {"what": "\u200b"}, by="Brann", says="Say what"),
        Use(ids.TryAs, by="Brann"),
    ),
    Case(FIGHT, *deed("Brann", "Try something"), Submit("try", {"what": "leap"}, by="Brann")),
    Case(FIGHT, stunt, Use(ids.RuleOn)),
    Case(
        FIGHT,
        stunt,
        Use(ids.RuleOn),
        Submit("ruling", {"how": ["breath"], "effect": "1d6 fire, prone"}),
    ),
    # Dungeon
    Case(CAMP, do("check", "Wick", what="listen")),
    Case(CAMP, explore),
    Case(CAMP, explore, do("party return")),
    Case(CAMP, explore, Use(ids.NextTurn)),
    Case(CAMP, explore, Use(ids.Light, by="Brann")),
    Case(CAMP, explore, do("party explore", faces=(1,), turns=2), Use(ids.MeetWanderer)),
    Case(CAMP, explore, offer_checks),
    Case(CAMP, explore, offer_checks, Use(ids.CheckAs, by="Wick")),
    Case(CAMP, do("roll", "Wick", dice="1d6", blind=True), Use(ids.BlindResult)),
    # Rounds
    Case(MEETING, do("init")),
    Case(FIGHT, next_step),
    Case(FIGHT, cast_later, do("cancel", "Mira")),
    Case(FIGHT, do("morale", who="Monsters")),
    Case(MEETING, Use(ids.Initiative)),
    Case(FIGHT, Use(ids.Done, by="Brann")),
    Case(FIGHT, Use(ids.Next)),
    Case(FIGHT, next_step, Use(ids.AllAttack)),
    Case(FIGHT, Use(ids.More, by="Mira", says="What does")),
    Case(FIGHT, *deed("Brann", "Move to the rear")),
    Case(FIGHT, *deed("Mira", "sleep", "casts"), Use(ids.CastAt, "Goblin", by="Mira")),
    Case(
        FIGHT, *deed("Brann", "Melee with adv", "Target"), Use(ids.EdgeAttack, "Ogre", by="Brann")
    ),
    # Encounter
    Case(CAMP, do("encounter start", monsters="6 goblins, ogre")),
    Case(FIGHT, do("encounter add", name="Orc", count="4")),
    Case(FIGHT, do("encounter join", "Brann", name="Osric", stats=SHEETS["Brann"])),
    Case(FIGHT, do("encounter edit", who="Goblin", stats="AC 4")),
    Case(FIGHT, do("encounter remove", who="Ogre")),
    Case(FIGHT, lurk, do("encounter reveal", who="Ghoul")),
    Case(FIGHT, do("encounter side", name="Monsters", stance="neutral")),
    Case(CAMP, do("encounter prepare", name="Crypt", monsters="2 ghouls")),
    Case(CAMP, do("encounter prepared")),
    Case(FIGHT, do("encounter status", says="Party")),
    Case(FIGHT, melee, do("encounter undo")),
    Case(FIGHT, do("encounter gm", user="@Sera")),
    Case(FIGHT, do("encounter log")),
    Case(FIGHT, do("encounter log", format="json"), note="as JSON"),
    Case(FIGHT, do("encounter forecast")),
    Case(FIGHT, end),
    Case(MEETING, do("reaction")),
    Case(MEETING, offer_join),
    Case(CAMP, show_party, Use(ids.JoinParty, by="Brann", says="Who joins")),
    Case(
        MEETING, Use(ids.Join, by="Brann", says="Who joins"), Use(ids.ChooseCharacter, by="Brann")
    ),
    Case(MEETING, offer_join, Use(ids.CharacterForm, by="Nell")),
    Case(
        MEETING, offer_join, Use(ids.CharacterForm, by="Nell"), Submit("join", FIGHTER, by="Nell")
    ),
    Case(MEETING, Use(ids.Meet, "Parley", by="Brann")),
    Case(MEETING, Use(ids.Meet, "Parley", by="Brann"), Use(ids.Reaction, says="Reaction: ")),
    Case(FIGHT, Use(ids.GmView)),
    Case(FIGHT, lurk, Use(ids.GmView), Use(ids.Reveal)),
    Case(FIGHT, Use(ids.GmView), Use(ids.Front, "2")),
    Case(FIGHT, melee, offer_undo),
    Case(FIGHT, melee, offer_undo, Use(ids.ConfirmUndo)),
    Case(MEETING, Use(ids.End)),
    # Party
    Case(ALONE, do("party start")),
    Case(CAMP, show_party),
    Case(CAMP, do("party show", format="json"), note="as JSON"),
    Case(CAMP, do("hp", who="Party", change="-5"), do("party rest", days=2)),
    Case(CAMP, show_party, offer_rest),
    Case(CAMP, show_party, offer_rest, Use(ids.Rest, "A night")),
    Case(CAMP, show_party, Use(ids.Treasure)),
    Case(CAMP, show_party, Use(ids.Treasure), Submit("treasure", {"coins": "601 gp, 25 sp"})),
    Case(CAMP, explore, Use(ids.GoHome, says="leave the dungeon")),
    Case(CAMP, do("party award", xp=400, gold=400)),
    Case(CAMP, do("party gold", who="Brann", change="+5")),
    Case(CAMP, earn, do("party level", who="Brann")),
    Case(CAMP, do("party leave", who="Wick")),
    Case(CAMP, explore, do("encounter start", monsters="orc"), end, Use(ids.ShowParty)),
    Case(CAMP, show_party, Use(ids.RollUp, by="Nell")),
    Case(CAMP, roll_up, Use(ids.PickClass, "Fighter", by="Nell")),
    Case(
        CAMP,
        roll_up,
        Use(ids.PickClass, "Fighter", by="Nell"),
        Submit("name", {"name": "Osric"}, by="Nell"),
    ),
    Case(
        CAMP,
        do("character roll", "Nell", name="Osric", **{"class": "Fighter"}),
        Use(ids.JoinAs, by="Nell"),
    ),
    Case(FIGHT, slay, end, Use(ids.Award)),
    Case(CAMP, earn, Use(ids.LevelUp, by="Brann")),
    Case(FIGHT, ask_to_join, Use(ids.Grant)),
    Case(FIGHT, ask_to_join, Use(ids.Decline)),
    Case(CAMP, resave, Use(ids.UpdateSheet, by="Brann")),
    Case(CAMP, resave, Use(ids.UpdateParty, by="Brann", says="Brann"), note="which asks first"),
    Case(CAMP, resave, Use(ids.UpdateParty, by="Brann", says="Brann"), Use(ids.Answer, by="Brann")),
    # Sheet
    Case(CAMP, show_party, Use(ids.MySheet, by="Sera")),
    Case(CAMP, *pick_potion),
    Case(CAMP, *pick_potion, Use(ids.AimFeat, "Sera", by="Brann")),
    Case(CAMP, *pick_potion, Use(ids.ShowSheet, by="Brann")),
    Case(CAMP, show_mira, Use(ids.TakeRank, by="Mira")),
    Case(CAMP, show_mira, Use(ids.AddGear, by="Mira")),
    Case(
        CAMP,
        show_mira,
        Use(ids.AddGear, by="Mira"),
        Submit("gear", {"things": "6 torches, rope"}, by="Mira"),
    ),
    # Library
    Case(CAMP, do("character save", "Brann", name="Osric", stats=SHEETS["Brann"])),
    Case(CAMP, roll_up),
    Case(CAMP, do("character list", "Brann")),
    Case(CAMP, do("character show", "Brann", name="bala")),
    Case(CAMP, do("character delete", "Brann", name="bala", says="bala")),
    Case(CAMP, do("bestiary save", name="Imp", stats=LURKER)),
    Case(CAMP, do("bestiary list")),
    Case(CAMP, do("bestiary show", name="Lurker bala")),
    Case(CAMP, do("bestiary delete", name="Lurker bala", says="Lurker bala")),
    Case(CAMP, do("bestiary import", file=FILE)),
    Case(CAMP, do("bestiary export")),
    Case(CAMP, LoneButton(ids.MonsterForm()), Use(ids.MonsterForm)),
    Case(CAMP, LoneButton(ids.SheetForm()), Use(ids.SheetForm)),
    Case(
        CAMP, do("bestiary save", name="Imp"), Submit("monster", {"name": "Imp", "stats": LURKER})
    ),
    Case(
        CAMP, do("character save", "Brann", name="Osric"), Submit("character", FIGHTER, by="Brann")
    ),
    # Preview
    Case(CAMP, doubt, Use(ids.Accept)),
    Case(CAMP, doubt, Use(ids.Mend)),
    Case(CAMP, doubt, Use(ids.Mend), Submit("mend", {"name": "Imp", "stats": LURKER})),
    Case(CAMP, LoneButton(ids.Fix()), Use(ids.Fix, says="has expired")),
    Case(CAMP, LoneButton(ids.FixForm()), Use(ids.FixForm, says="has expired")),
    Case(
        FIGHT,
        do("encounter add", name="Hydra", stats="HD 5-8, bite (1d6)", says="HD"),
        Use(ids.PickValue),
    ),
    # Dice
    Case(CAMP, do("roll", dice="4d6kh3+2")),
    Case(CAMP, do("macro save", name="smite", dice="2d6+3")),
    Case(CAMP, do("macro list")),
    Case(CAMP, do("macro delete", name="bala", says="bala")),
    # Tables
    Case(CAMP, save_table),
    Case(CAMP, save_table, do("roll", dice="omens +1"), note="a table"),
    Case(CAMP, save_table, do("party explore", wanderers="omens"), note="a table"),
    Case(CAMP, do("table list")),
    Case(CAMP, do("table show", name="Table bala")),
    Case(CAMP, do("table delete", name="Table bala")),
    Case(CAMP, LoneButton(ids.TableForm()), Use(ids.TableForm)),
    Case(CAMP, leave_a_gap, Use(ids.MendTable)),
    Case(CAMP, leave_a_gap, Use(ids.MendTable), Submit("table", {"name": "omens", "rows": OMENS})),
    # General
    Case(CAMP, do("rules show")),
    Case(FIGHT, do("rules set", option="pace", value="auto")),
    Case(CAMP, do("help")),
    Case(FIGHT, do("help", topic="light"), Use(ids.HelpTopic, "dungeon light")),
    Case(FIGHT, ask_to_forget),
    Case(FIGHT, ask_to_forget, Use(ids.Forget, says="Done.")),
]
