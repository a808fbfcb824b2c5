"""The pages of /help."""

import re

import discord

from bot.errors import UnknownName, quoted
from bot.notation.text import fold, singulars
from bot.rules import SYSTEMS
from bot.ui.pages import pages

_SYSTEM_LINES = "\n".join(
    f"**{name}** is for a group that {rules.words.suits}. {rules.words.summary}."
    for name, rules in SYSTEMS.items()
)
# This topic names every command, so it is the last place to look for one.
_INDEX = "commands"

TOPICS = {
    "first fight": """
1. The GM types `/encounter start monsters:2d4 goblins, ogre`. A tracker appears.
2. Each player presses **Join**. A newcomer presses **Roll one up**, or types in a sheet.
3. Press **Initiative**. The tracker says which side acts.
4. Players pick a foe under **Melee…** or **Shoot…**; the GM presses **All attack**. \
The bot rolls, and shows its working.
5. The GM presses **Next** after each side, and **End** when it is over. **Undo** mends a slip. \
For a dungeon's turns and torches, see the topic **party**.
""",
    "commands": """
**Run a fight:** `/encounter` `/init` `/next` `/morale` `/reaction`
**Act:** `/melee` `/shoot` `/shield` `/parry` `/retreat` `/cast` `/use` `/turn` `/cancel`
**Mishaps:** `/save` `/hp` `/condition`
**Between fights:** `/party` `/pack`
**Keep and import:** `/character` `/bestiary` `/macro`
**Any time:** `/roll` `/check` `/odds` `/rules` `/help` `/forget`
Give /help the name of any of them for its page, as in “encounter”.
""",
    "encounter": """
`/encounter start monsters:2d4 goblins, ogre` opens a fight, and `/init` rolls its initiative.
`/encounter add name:orc count:3` adds monsters; give `stats` for one that is not in the bestiary.
`/encounter join` adds your character or a hireling.
`/encounter edit` changes someone's stats, side or player, and `/encounter remove` takes them out.
`/next` closes a step, and `/encounter status` reposts the tracker.
`/encounter undo` takes back the last command, and `/encounter end` closes the fight.
For prepared rooms and ambushes, see the topic “rooms”.
""",
    "round": """
Each round, every side rolls d6 and the highest acts first. \
`/rules set initiative individual` gives each character and each kind of monster a step.
In your side's step you may `/shoot` once, `/melee`, `/retreat` or `/cast`. \
Act at another time and the order is held for your step; `/cancel` withdraws it.
Once engaged you stay engaged, and fight by yourself when the GM presses **Next**. \
You can't shoot until you are free. **Retreat** gives ground, or lets you flee for good.
The GM's **All attack** sends in all the monsters at once.
All the blows of one command fall at once, so two duelists can kill each other.
Spells go off after the last step, or in bx in your own, unless the caster has been hurt.
At 0 hp you are slain. `/shield` answers a hit; if that could save you, the bot tries it for you.
""",
    **{name: rules.words.help for name, rules in SYSTEMS.items()},
    "stat lines": """
A character: `Fighter 3, hp 13, STR 15, plate, shield, sword +1 (1d8), bow`
A monster: `HD 4+1, AC 5, 2 × claw (1d3), bite (1d6), ML 10`
Only a class or hit dice is needed. Missing hit points are rolled, and damage is 1d6 unless given.
Classes: Fighter, Cleric, Magic-User, Thief, Dwarf, Halfling, Elf, Paladin, Druid and more. \
For any other, say how it fights: `Beastmaster 3 as fighter`.
Paste monsters as the book prints them. The bot shows what it understood, and keeps the rest as \
notes. `/bestiary save` with only a name opens a form for a block of several lines.
If any piece is not certain, you first get a private preview of what will be played. Nothing \
changes until you press **Accept**, and **Edit** opens the line in a form.
In d6, HEART helps to confirm a critical. It is −2 to +2, by the better of WIS and CHA, unless \
the line says `HEART +1`.
Keep lines with `/character save` and `/bestiary save`, or a whole file with `/bestiary import`.
""",
    "library": """
`/character roll` rolls 3d6 in order, in public. Pick a class and give a name: the bot rolls hit \
points and gold, buys a kit and saves the sheet. **Roll one up** does the same, and seats it.
`/character save name:Brann stats:Fighter 3, plate` keeps a character for every server, and \
**Join** seats it. Leave out `stats` for a form. \
`/character list`, `/character show` and `/character delete` look after them.
`/bestiary save` keeps a monster, over any built-in one of that name. `/bestiary list`, \
`/bestiary show` and `/bestiary delete` look after those.
`/bestiary import` saves many from a file: stat blocks under their names, one `Name: stat line` \
to a line, or CSV with a header. It says which it doubts or refused, and attaches what it read.
`/bestiary export` gives yours as a file that can be imported again.
""",
    "dice": """
`/roll 2d6+1 reaction` rolls with a comment. `secret` shows it to you alone, and `blind` to the \
GM alone.
`3d6x10` multiplies, `4d6kh3` keeps the highest three, `4d6dl1` drops the lowest, \
`1d6!` explodes, and `6#3d6` rolls six times.
`1d20+3 adv` or `dis` rolls two d20. `1d20+3 >= 15` or `DC 15` says whether you made it.
`1d8 slashing + 1d6 fire` keeps its labels, and `1d20 to hit, 1d8 damage` is two rolls.
`4d6r1` rerolls ones, and `d66` reads two d6 as digits. Whatever follows `#` is only a comment.
`/macro save name:stealth dice:1d20+5` keeps a roll, for `/roll stealth` or `/roll stealth +2`. \
`/macro list` and `/macro delete` look after them.
To roll in any server or direct message, choose **Add App** on the bot's profile, then \
**Add to My Apps**, if its host allows that.
With no fight running, `/melee attacker:Fighter 3 target:ogre` is one quick roll.
`/check what:open doors` takes the chance from your sheet. So do `listen`, `secret doors`, \
`traps`, a thief's skills, `loyalty` and an ability such as `DEX`; or give `2-in-6` or `35%`. \
Listening, searching, hiding and moving silently are blind: only the GM can press **Result**.
""",
    "gm": """
You act for anyone: name them as `attacker` or `who`, or pick their target from the menu.
Names can be groups: `Goblin`, `Goblin 1-3`, `Party`, `Brann, Sera`.
`/encounter add` brings reinforcements. `/save`, `/hp` and `/condition add` apply mishaps.
Your monsters' hit points, stats, morale and orders are secret; **GM view** shows them, with \
their ready powers and your reminders.
`/odds` weighs one attack, and `/encounter forecast` the whole fight. A player's odds use a \
stand-in for a monster until a roll has shown its kind.
The party carries its wounds into your next fight, unless you start it with `party:rested`.
`/encounter end` closes the fight at any time, and `/encounter gm` hands it and the party on. \
With `role:co-gm` it shares them, and your monsters and rooms, until `role:player`.
`/encounter log` gives the fight as a file, and `/rules set` changes the table's options.
""",
    "undo": """
The GM's **Undo** or `/encounter undo` takes back the fight's last command. Between fights it goes \
back through the party's changes, and then takes back **End**.
It takes back all that the command did, or nothing. So it is refused if a later command is in the \
way, as when awarded gold has been spent. The refusal says what to undo first, and where.
A command that is given again rolls new dice. A table option is not undone.
""",
    "trust": """
Anyone may join until the party rolls initiative, sets out or is paid. After that the GM presses \
**Admit** once for each newcomer. `/party leave` on their last character takes that back.
Between fights, what harms or hinders someone else's character waits for the GM.
With `/rules set trust gm`, so does a command that would raise the dead or a maximum, change a \
level or XP, add to a pack, bring in a second character, or escape a condition.
The request says what it would do. The GM presses **Confirm**; the GM or the player can **Decline**.
**Confirm** is refused if the command would by now do something else.
""",
    "opening": """
`/encounter start` rolls the distance, surprise and the monsters' reaction; its options set them.
A side that is surprised neither acts nor strikes back in the free round that follows.
There is no map: moving and range are the GM's call.
Before initiative the party may choose to **Wait**, to **Parley** (once), or to **Flee** in its \
step. A player who presses that is asked whether all have agreed.
""",
    "conditions": """
`/condition add who:Brann name:prone` applies one, and `/condition remove` lifts it.
The bot plays `prone`, `cover`, `charging`, `asleep`, `paralyzed`, `surrendered` and more; any \
other name is a note. The `broken` have failed morale or been turned, and flee.
For a backstab, give `/melee` the options `advantage` and `damage:x2`. In bx it is under **More…**.
`bonus` on `/melee`, `/shoot` and `/odds` is a plain modifier, from −10 to +10.
`rear` keeps someone behind the front rank, from fight to fight. Put it on a stat line, add it as \
a condition, or use **More…**. **All attack** sends no melee at them while anyone able stands in \
front, and they shoot or do nothing. A hireling in the rear is not awaited.
To heal by hand, `/hp change:+1d6+1`.
""",
    "pace": """
**More…** lists all that you can do now: cast, turn, use a power, parry, change weapon or rank, or \
attack with advantage. **Done** passes, and the tracker says who is awaited.
With `/rules set pace auto`, a step closes when all have acted or pressed **Done**, and \
**All attack** closes the GM's. That is one GM click a round. A step waits for a player \
who has been hurt, so that they can shield or retreat.
The tracker mentions each player until they act, and the GM's `/encounter status` pings them \
again. A GM who is awaited is pinged after ten minutes away.
With `/rules set declare first`, each round opens with a step in which spells are declared.
A large battle's card gives totals, and **Details** shows you every roll.
""",
    "rooms": """
`/encounter prepare name:Crypt monsters:some skeletons, wight` keeps a room, and \
`/encounter start monsters:Crypt` opens it. `/encounter prepared` lists and deletes them.
Only you see a room's name and notes. Give `title` for a name that the players see.
`/encounter add hidden:true` sets an ambush. Players know nothing of it until you order an attack, \
or reveal them in **GM view** or with `/encounter reveal`.
`/encounter side` makes a side the party's ally, or neutral.
""",
    "options": f"""
`/rules show` lists the options of the system in play, and `/rules set` changes one; each value \
is explained as you pick it.
`system` is how blows are rolled:
{_SYSTEM_LINES}
`pace` can close steps for the GM, `death` softens 0 hit points, \
`secrets` opens the GM's numbers, and `trust` checks what players give themselves.
Options belong to your party, and a thread may have its own.
""",
    "spells": """
`/cast spell:sleep target:Goblin` goes off after the round's last step (in bx, your own), \
or at once between fights. With no target, you pick from a menu when it goes off.
The bot plays sleep, fireball, shield, haste and more; the GM applies any other. \
Or write your own: `Acid arrow (2d4, acid, save spells half)`.
Spells count against your slots, or the list on your stat line: `spells: sleep, 2 × light`. \
`/party show who:` has menus to memorize them.
A cleric's `/turn` takes the place of an attack. A paladin turns as a cleric two levels lower.
""",
    "saves": """
`/save vs:poison` rolls your saving throw.
The GM's `/save vs:breath who:Party damage:3d6` rolls the damage once, and halves it for those who \
save. `fail:asleep` or `fail:death` is what a failure brings.
`/rules set saves 2d6` is for tables with only six-siders, and `death` softens 0 hit points.
""",
    "specials": """
Poison, paralysis, drains, immunities and regeneration play themselves. A shield can undo the hit \
that brought one.
A breath or a gaze is a power: the GM gets a button for it, or types `/use`.
Write your own: `bite (1d8, poison +2)`, `breath (hp, fire, 3/day)`, `regenerates 3`, \
`harmed only by silver or magic`, `undead`.
What the bot cannot play is a note in **GM view**. `/morale` and `/reaction` roll at any time.
""",
    "party": """
The party lasts from fight to fight, with its wounds, XP and gold. `/party show` lists it.
1. The GM types `/party start`. Each player presses **Join** or **Roll one up**.
2. The GM sets out: `/party explore wanderers:2d4 goblins; ogre`. Add `who` if only some go.
3. Players press **Light** for a torch, and **Check…** to listen, search or force a door. \
The GM presses **Next turn**.
4. Every second turn the GM alone is told if a wanderer comes, and **Start** opens its fight. \
After it, press **Award** and **Explore on**.
5. `/party award gold:300` shares out treasure, and `/party return` goes home.
`/party rest` heals 1d3 a day, and `days:0` is a night's sleep. `/party gold change:-10` spends.
Between fights, `/hp`, `/condition`, `/cast`, `/cancel`, `/encounter join`, `/encounter edit` and \
`/encounter undo` work as in one.
`/encounter remove` takes a member out of one fight and its XP, and **Join** brings them back. \
They still share treasure, unless `/party explore who:` leaves them at home. \
`/party leave` is for good.
`6 torches`, `20 arrows` or `potion of healing` on a new member's sheet go in its pack. \
`/pack show` lists it, `/pack change` adds or takes away, and `/pack give` hands things on. \
`/use` or **More…** uses a potion, a scroll, a wand, oil or holy water.
""",
    "levels": """
The card that ends a fight has an **Award** button for its XP. The GM gives more with \
`/party award xp:100 gold:250`; a gold piece is 1 XP.
Shares are even. `hireling` on a stat line is half a share, and `XP +10%` raises a member's own.
With enough XP comes a **Level up** button, which rolls the hit points and keeps the wounds. \
In 2d6 and d6 all the hit dice are rolled anew, and the gain is at least 1. \
`/party level hp:14` gives the new maximum instead.
**Update my sheet** then copies the member to your saved character.
""",
    "privacy": """
The bot stores fights, parties, table options, saved sheets, rooms and macros, \
and the ids of the users, \
channels and servers they belong to. It cannot read your messages.
`/forget` deletes your sheets, rooms and macros, and takes your id out of every fight and party.
A server's data is deleted 30 days after it removes the bot. Where it has not been added, it \
stores neither your rolls nor the place.
""",
}

# This is the opening page where the bot is absent, since no fight can be run there.
_ANYWHERE = """
The bot has not been added here, so you have what works in any server or direct message:
`/roll 1d20+3` rolls for all to see, or with `secret` for you alone. The topic **dice** has more.
`/macro` keeps your rolls, the same ones everywhere.
`/forget` deletes what the bot stores about you.
A server that does not allow external apps shows your rolls to you alone.
Fights, parties, `blind` rolls and every other command need the bot to be added to the server.
"""

# A topic is looked for by these words, besides its name and those in its text.
_ALSO = {
    "first fight": "start begin play tutorial join basics",
    "commands": "command help index slash",
    "encounter": "add join remove kick monster reinforcement edit status tracker init next",
    "round": "rules initiative turn order step combat attack melee shoot retreat flee death dead "
    "shield cancel",
    "stat lines": "stats statline class monster paste armor heart",
    "library": "character bestiary sheet import importing export file csv upload new create "
    "generate ability scores kit equipment",
    "dice": "roll macro advantage check skill blind listen search door lock climb loyalty "
    "anywhere install app",
    "gm": "dm referee co-gm assistant log forecast odds secret end",
    "undo": "mistake slip revert refused",
    "trust": "confirm decline request approve cheat admit newcomer stranger public",
    "opening": "surprise distance range move reaction parley wait",
    "conditions": "broken surrender backstab charge prone cover rear rank front bonus",
    "pace": "declare details next done auto pass speed fast slow waiting ping mention",
    "rooms": "prepare prepared ambush hidden hide reveal ally neutral side",
    "spells": "magic cast memorize haste sleep fireball cure undead cleric",
    "saves": "saving throw trap poison breath unconscious dying",
    "specials": "power use paralysis drain troll dragon regeneration morale reaction",
    "party": "rest heal healing camp gold hireling henchman retainer wounds money "
    "pack item inventory gear potion scroll wand torch arrow ammunition "
    "dungeon expedition wandering lantern",
    "levels": "level leveling levelling xp experience award treasure loot",
    "options": "settings setting house variant crits rules system",
    "privacy": "forget data delete gdpr",
}


def topics_for(text: str) -> list[str]:
    """Returns the names of the topics that match the text, the likeliest first.

    A topic is found by its name, by a command that it explains, by a word that it is known by, or
    by one in its text.
    """
    typed = " ".join(fold(text[:100]).replace("/", " ").split())
    command = re.compile(rf"`/(?:\w+ )?{re.escape(typed)}[ `]")
    forms = tuple(form for word in typed.split() for form in singulars(word) if form)

    def score(name: str) -> tuple[int, ...]:
        known, own = _ALSO.get(name, "").split(), re.findall(r"\w+", TOPICS[name].lower())
        starts = sum(word.startswith(forms) for word in (*name.split(), *known))
        is_named = name in (typed, *forms) or name.startswith(typed)
        explains = name != _INDEX and bool(command.search(TOPICS[name]))
        is_known_by, has_words = (sum(word in forms for word in words) for words in (known, own))
        return name == typed, explains, is_named, is_known_by, starts, has_words

    return sorted((name for name in TOPICS if any(score(name))), key=score, reverse=True)


def help_card(topic: str | None) -> list[discord.Embed]:
    if not (found := topics_for((topic or "first fight").replace("-", " "))):
        raise UnknownName(f"There is no topic {quoted(topic or '')}. Try: {', '.join(TOPICS)}.")
    others = ", ".join(each for each in TOPICS if each != found[0])
    return pages(
        f"Help · {found[0]}", [TOPICS[found[0]]], footer=f"More topics for /help: {others}"
    )


def anywhere_card() -> list[discord.Embed]:
    return pages("Help · anywhere", [_ANYWHERE], footer="More topics for /help: dice, privacy")
