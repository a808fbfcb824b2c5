"""A sheet is read right, or the reader says where to look."""

import random
import re

import pytest

from bot.errors import Refusal
from bot.notation.bestiary import built_in, read_bestiary
from bot.notation.reader.guesses import OF_ATTACKS, OF_BLOCKS, OF_DAMAGE, reworded
from bot.notation.reader.sentences import OF_SENTENCES
from bot.notation.reader.sheets import OF_SHEETS
from bot.notation.statline import read_stats
from bot.notation.tidy import stat_line

# What is typed => its tidy line. None of these raises a doubt.
RIGHT = r"""
Paladin 2, chainmail + shield, sword => Paladin 2, chain, shield, sword
Fighter 1, sword + shield => Fighter 1, shield, sword
Fighter 1, bow + 20 arrows => Fighter 1, bow
Fighter 1, bow, arrows => Fighter 1, bow
Thief 1, leather + dagger + shortbow w/ 20 arrows => Thief 1, leather, dagger, shortbow
Thief 1, dagger x2 => Thief 1, dagger
Thief 1, darts (3) => Thief 1, dart
Thief 1, Dagger (2) => Thief 1, dagger
Thief 1, dagger, 3 daggers, a dagger => Thief 1, dagger
Thief 1, 1 x dagger (belt), dagger (boot) => Thief 1, dagger
Thief 1, 40 darts => Thief 1, dart
Thief 1, Weapons: dagger x2, sling => Thief 1, dagger, sling
Fighter 4, 2 × sword => Fighter 4, 2 × sword
Fighter 8, #AT 2, sword (1d8) => Fighter 8, 2 × sword (1d8)
Thief 1, Pick Pockets 20%, lock picks, sword => Thief 1, sword
Thief 1\nsword\nPick Pockets 20%\nHide in Shadows 10%\nhide 10% => Thief 1, sword
Cleric 3, staff of healing, mace => Cleric 3, mace
Fighter 1\nEquipment:\n- chain mail\n- shield\n• sword\n* 6 torches
    => Fighter 1, chain, shield, sword
Fighter 1\nwearing plate\nspear 1d6\nlong bow 1d6\nPP 0 GP 41 CP 80
    => Fighter 1, plate, spear (1d6), long bow (1d6)
Fighter 1, banded mail, shield => Fighter 1, banded, shield
Fighter 1, Ring Mail +1 => Fighter 1, ring mail +1
Fighter 1, AC 3 (splint + shield) => Fighter 1, AC 3, splint, shield
Fighter 1, sword -1 (1d8), chain -1, shield -1 => Fighter 1, chain -1, shield -1, sword -1 (1d8)
Fighter 1, sword +1 (+3 vs dragons) => Fighter 1, sword +1 (+3 vs dragons)
Fighter 1, Sword +1, +3 vs undead (1d8) => Fighter 1, sword +1 (1d8, +3 vs undead)
Fighter 4, XP 9,000/16,000 => Fighter 4, XP 9000
Fighter 1, 16 STR, 8 INT => Fighter 1, STR 16, INT 8
Fighter 1, 16 STR 8 INT 12 WIS => Fighter 1, STR 16, INT 8, WIS 12
Fighter 1, STR 16 INT 8 WIS 12 => Fighter 1, STR 16, INT 8, WIS 12
Rogue 1 => Rogue 1
Level 3 Halfling Thief => Thief 3
Dwarf 5, HP: 31 (currently 12) => Dwarf 5, hp 12/31
Father Bede (cleric 3)\nHP 15\nArmor: Plate\nShield: yes\nWeapon: mace
    => Cleric 3, hp 15, plate, shield, mace
Fighter 1, Saves: Death 12, Wands 13, Paralysis 14, Breath 15, Spells 16, sword
    => Fighter 1, sword, SV D12 W13 P14 B15 S16
MU 3, spells: sleep, shield, web => Magic-User 3, spells: sleep, shield, web
Cleric 4, spells: bless, silence 15' radius, cure light wounds
    => Cleric 4, spells: bless, silence 15' radius, cure light wounds
MU 1, spells: sleep, 60 gp => Magic-User 1, spells: sleep
HD 3\nMELEE ATTACKS 2 claws (1d4) and 1 bite (2d6)\nNO. ENCOUNTERED 1d4 or 3d10
    => HD 3, 2 × claw (1d4), bite (2d6), NA 1d4 (3d10)
HD 3 Attacks Gore (1d6) Special needs a run; hooves Move 12 => HD 3, gore (1d6), MV 12
HD 3 Attacks 2 claws (1d4) 1 beak (1d10) => HD 3, 2 × claw (1d4), beak (1d10)
HD 3, 2 attacks for 1d6 each => HD 3, 2 × blow (1d6)
HD 3, jaws 2d6 => HD 3, jaws (2d6)
HD 3, Armour 16 => HD 3, AC 3
Level 6 AC 13 HP 6d4 (14) => HD 6, hp 14, AC 6
HD 3d4 => HD 3d4
ATK 1 cudgel +0 (1d4), AC 11, LV 5 => HD 5, AC 8, cudgel (1d4), THAC0 19
HD 4\nSpecial Defences: +1 or better weapon to hit => HD 4, harmed only by magic
HD 4, only harmed by silver or magic, regains 3hp per round
    => HD 4, regenerates 3, harmed only by silver or magic
HD 4, bite (1d6, poison (+2 save)) => HD 4, bite (1d6, poison +2)
HD 4, Damage: 1d8 + energy drain (1 level) => HD 4, blow (1d8, drain 1)
HD 2, AC 7 [12], bite (1d6)\n▶ Undead: Make no noise. Immune to poison.
    => HD 2, AC 7, bite (1d6), immune poison, undead
HD 2, Atk +3, Dmg 1d8 => HD 2, blow (1d8), THAC0 16
cleric 1 club sling 12gp => Cleric 1, club, sling
Cleric 2 plate flail turn undead => Cleric 2, plate, flail
MU 4 staff ring of protection +1 wand of cold => Magic-User 4, ring of protection +1, staff
mu 2 dagger spells sleep charm person => Magic-User 2, dagger, spells: sleep, charm person
Elf 2, sword, infravision, light => Elf 2, sword, spells: light
MU 1, staff, spellbook: sleep, web => Magic-User 1, staff
Fighter 1, chain, sword, gear: rope => Fighter 1, chain, sword
Cleric 1, light shield => Cleric 1, shield
Thief 1 dagger sling lockpicks => Thief 1, dagger, sling
Dwarf 3, Plate (3), med shield, hand crossbow => Dwarf 3, plate, shield, hand crossbow
F2; #AT 1; Dmg 1d10 (halberd) => Fighter 2, halberd (1d10)
Cleric 1, light plate, mace => Cleric 1, plate, mace
Thief 1, dagger, rope, dagger => Thief 1, dagger
Fighter 1, sword, light => Fighter 1, sword
Cleric 5\nSpells\n1st: light x2\n2nd: bless, hold person
    => Cleric 5, spells: 2 × light, bless, hold person
Fighter 2, current hp 5, max hp 14 => Fighter 2, hp 5/14
Fighter 2, max hp 14, hp 5 => Fighter 2, hp 5/14
Thief (3rd level) HP 9 => Thief 3, hp 9
Fighter, 3rd level, 17hp => Fighter 3, hp 17
Third level fighter => Fighter 3
level two thief => Thief 2
Class/Level: Fighter/3 => Fighter 3
Fighter 2 (XP 2,450) => Fighter 2, XP 2450
Fighter - 4\nHP - 22\nAC - 3\nWeapon - spear => Fighter 4, hp 22, AC 3, spear
Evil priest (C4; AC 2; hp 14; spells: bless) => Cleric 4, hp 14, AC 2, spells: bless
Str 13/+1 Con 12/0 Fighter 2 => Fighter 2, STR 13, CON 12
Fighter 1, STR 17 +2, DEX 16 +1 sword => Fighter 1, STR 17, DEX 16, sword +1
Fighter 2, 18/76 STR, longsword (1d8/1d12) => Fighter 2, STR 18, longsword (1d8)
Cleric 3, chainmail (AC 5), shield (-1 AC) => Cleric 3, chain, shield
Cleric 3, chainmail (AC 14), shield (AC +1) => Cleric 3, chain, shield
Fighter 2, padded, sword & board => Fighter 2, padded, shield, sword
Fighter 6, a big axe, flaming sword +1 => Fighter 6, big axe, flaming sword +1
Ranger 3, longbow, 12 arrows +1 => Ranger 3, longbow
Giant Spear Beetle, HD 3, horn 2d4 => HD 3, horn (2d4)
HD 6\nAttack Rate: 3/1 (claw/claw/bite)\nDamage: 1d6/1d6/2d6 => HD 6, 2 × claw (1d6), bite (2d6)
HD 1; #A 1/1 (bite); D 1d6 => HD 1, bite (1d6)
HD 2 MELEE ATTACKS 1 spear (1d6) MISSILE ATTACKS 1 dart (1d4) => HD 2, spear (1d6) or dart (1d4)
HD 2, bite 1d4 + poison (save or die) => HD 2, bite (1d4, poison)
HD 4, Attacks: 2 claws/1 sting, Damage: 1d6 claw, 1d4 + poison sting
    => HD 4, 2 × claw (1d6), sting (1d4, poison)
HD 3, pseudopod 2d4 acid => HD 3, pseudopod (2d4, acid)
HD 2, attacks twice for 1d4 => HD 2, 2 × blow (1d4)
HD 6; SD immune to non-magical weapons => HD 6, harmed only by magic
HD 1, Armor Class: 14 (11) => HD 1, AC 5
HD 3, Attacks: 1 bite + special, Damage: 2-8 + special => HD 3, bite (2d4)
HD 3; #AT 1; Dmg 1d8+2 (battle axe) => HD 3, battle axe (1d8+2)
HD 3 #AT 1 DAM 1-8 MR 25% SZ M => HD 3, blow (1d8)
HD 6+6; #AT 3; D 5-8/5-8/2-12 => HD 6+6, 2 × blow (1d4+4), blow (2d6)
HD 8, Attacks: 1\nSpecial Attacks: Level drain => HD 8, blow (1d6, drain 1)
HD 2, 2 claws (1d4), SA paralysis => HD 2, 2 × claw (1d4, paralysis)
HD 3; Atk claw (1d4); Special: undead, paralysis => HD 3, claw (1d4, paralysis), undead
HD 2, bite (1d4). It can be hit only by magical weapons. => HD 2, bite (1d4), harmed only by magic
HD 7, slam (2d6)\n- Takes half damage from fire\n- Regenerates 1 hp per round
    => HD 7, slam (2d6), regenerates 1, half damage from fire
Fighter 2. Chain. Shield. Sword. 11 hp. => Fighter 2, hp 11, chain, shield, sword
cleric 6 plate mace of disruption => Cleric 6, plate, 1 × mace of disruption
Fighter 3\nWeapon\tDamage\nSword\t1d8\nBow\t1d6 => Fighter 3, sword (1d8), bow (1d6)
thief 3 shortsword n sling => Thief 3, shortsword, sling
MU 1, staff, knows magic missile => Magic-User 1, staff, spells: magic missile
Fighter 1, sword, dagger in boot => Fighter 1, sword, dagger
Fighter 3 hp 20 out of 24 plate => Fighter 3, hp 20/24, plate
Cleric 1\n1. mace\n2. chain mail => Cleric 1, chain, mace
Paladin 2, 15 of 18 hp => Paladin 2, hp 15/18
Fighter 3 ac 3 sword does 1d8 => Fighter 3, AC 3, sword (1d8)
HD 5; Atk touch (1d6); Special: drains 1 level with hit => HD 5, touch (1d6, drain 1)
Nix (halfling thief, 4th level)\nstr 8 dex 17 con 11 => Thief 4, STR 8, DEX 17, CON 11
Berrin of the Ford, 4th level fighter: AC 2; hp 27 => Fighter 4, hp 27, AC 2
Dunstan is a first level fighter. STR 12. Leather, spear. => Fighter 1, STR 12, leather, spear
Lark, T5: AC 4; Thief skills: none => Thief 5, AC 4
porter (normal man) hp 4 => Normal Human, hp 4
NAME Hamm of Dunwich CLASS Fighter LEVEL 2 XP 2100\nARMOR chain => Fighter 2, chain, XP 2100
Class: Elf\nLevel: 1\nSTR 8 INT 17 WIS 10\nAC: 9 [10]\nAttack: dagger (1d4)
    => Elf 1, STR 8, INT 17, WIS 10, AC 9, dagger (1d4)
Dwarf Zombie: HD 1, STR 13, DEX 6, CON 16 => HD 1, STR 13, DEX 6, CON 16
Cleric 2\n- Spells: bless\n- shield => Cleric 2, shield, spells: bless
Fen (Thief 4)\nHD 4, STR 10 INT 13 WIS 8 => Thief 4, STR 10, INT 13, WIS 8
MU 2\nPrepared: sleep\nSpells known: sleep, web => Magic-User 2, spells: sleep
Elf 2, has infravision, spells: sleep => Elf 2, spells: sleep
Fighter 3, STR 16 -- DEX 12, sword -- 1d8 => Fighter 3, STR 16, DEX 12, sword (1d8)
Fighter 2, Attacks: sword and dagger (1d8/1d4) => Fighter 2, sword (1d8), dagger (1d4)
Vampire (Cleric 8)\nAC 2, HD 8+3\nSTR 18 INT 13 WIS 8 => HD 8+3, STR 18, INT 13, WIS 8, AC 2
Goat Knight Medium Mortal—Any Alignment Level 5 AC 16 Attacks horns (+4, 1d6)
    => HD 5, AC 3, horns (1d6), THAC0 15
Level 2, AC 7 [12], Attacks bite (1d6) => HD 2, AC 7, bite (1d6)
Fighter 7\nST 17 IN 10 WI 11 DX 13 CN 16 CH 12
    => Fighter 7, STR 17, INT 10, WIS 11, DEX 13, CON 16, CHA 12
Thief 1\n|STR|INT|WIS|DEX|CON|CHA|\n|---|---|---|---|---|---|\n| 10 | 13 | 9 | 14 | 8 | 11 |
    => Thief 1, STR 10, INT 13, WIS 9, DEX 14, CON 8, CHA 11
Elf 1\n17 Strength +2\n7 Chr => Elf 1, STR 17, CHA 7
Dwarf 1, Saves: Breath Attacks 13, Poison or Death 8, Petrify or Paralyze 10, Wands 9, Spells 12
    => Dwarf 1, SV D8 W9 P10 B13 S12
Fighter 1, Save vs. Paralysis/Poison 14, Polymorph 15, Rod/Staff/Wand 16, Breath 17, Spell 18
    => Fighter 1, SV D14 W16 P15 B17 S18
MU 3\nSpells (2/1): 1st—sleep (×2); 2nd—web => Magic-User 3, spells: 2 × sleep, web
MU 3\nSpells: First level: sleep. Second level: web. => Magic-User 3, spells: sleep, web
MU 2\nSpells known: sleep, light, shield\nPrepared: sleep, shield
    => Magic-User 2, spells: sleep, shield
Elf 2\nSpells\n- sleep\n- shield\nsword => Elf 2, sword, spells: sleep, shield
Elf 2\nSpells: sleep\nShield\nSword => Elf 2, shield, sword, spells: sleep
Fighter 6\nPossessions: plate mail, halberd => Fighter 6, plate, halberd
Dwarf 1\n1 x Banded mail (85 gp)\nSword 1d8 (4 lb) => Dwarf 1, banded, sword (1d8)
Wystan, cleric 6\nWystan wears plate and carries a shield and a mace +1.
    => Cleric 6, plate, shield, mace +1
Dwarf lvl 3. Hp is 18. Ac is 3. Battle axe d8 => Dwarf 3, hp 18, AC 3, battle axe (1d8)
elf 1 / 6hp / chain+shield / sword => Elf 1, hp 6, chain, shield, sword
Halfling 1\nsling\n20 sling stones => Halfling 1, sling
Ranger 4\nLongsword dmg 1-8/1-12\nLongbow dmg 1-6/1-6 => Ranger 4, longsword (1d8), longbow (1d6)
T5; #AT 1; Dmg 1d6 (short sword +1) or 1d3 (dart) => Thief 5, short sword +1 (1d6), dart (1d3)
HD 1\nHP 7 ☐☐☐☐☐ ☐☐\n5 ☐☐☐☐☐\n3 ☐☐☐ => HD 1, hp 7, 5, 3
HD 6, AC 5/14, 2 tentacle attacks doing 1d6 each, MRL 7 => HD 6, AC 5, 2 × tentacle (1d6), ML 7
TROLL ARMOUR\nCLASS: 4 HIT\nDICE: 6 ATTACKS: 1 DAMAGE: 2-16 SPECIAL\nATTACKS: None
    => HD 6, AC 4, blow (2d8)
HIT DICE: 1 ATTACKS: 1 DAMAGE: By weapon => HD 1, blow
3 smugglers (AC 6, HD 1, hp 7, 5, 4) => HD 1, hp 7, 5, 4, AC 6
HD 1\nHP 6 ☐☐☐☐☐ ☐\nHP 4 ☐☐☐☐ => HD 1, hp 6, 4
Thief 4\n☐ leather\n◦ Weapon: bow\nArrows ×20 => Thief 4, leather, bow
Cleric 1\nEquipment chain mail, mace\nHit Points: 6 (1d6) => Cleric 1, hp 6, chain, mace
Fighter 1\nSAVES 12 13 14 15 16 => Fighter 1, SV D12 W13 P14 B15 S16
Dob\nHalfling Swordmaster (level 3)\nSTR 9 INT 10 WIS 12 => Halfling 3, STR 9, INT 10, WIS 12
my guy is a 3rd level cleric, hp 12, staff. => Cleric 3, hp 12, staff
Class: Thief\nLevel: 3\nHD: 3d4\nSTR 9 INT 10 WIS 12 => Thief 3, STR 9, INT 10, WIS 12
Bugbears (AC 5; HD 3 + 1; D 2-8) => HD 3+1, AC 5, blow (2d4)
HD 5, bite (1d8)\n▶ Cold immunity: Unharmed by cold. => HD 5, bite (1d8), immune cold
Thief 4, sword, picks & tools, hunting horn, Hammer (small) => Thief 4, sword
MU 5\n### Spells prepared\n- Sleep\n- Shield\n### Gear\n- Staff
    => Magic-User 5, staff, spells: sleep, shield
Elf 4\nLevel 1 spells: sleep\nLevel 2 spells: knock => Elf 4, spells: sleep, knock
level 1 elf w/ leather, bow. 6hp. => Elf 1, hp 6, leather, bow
Fighter 1, sword, 6 × torches, 3 × iron spikes, 2 × candles => Fighter 1, sword
MU 1, spells: sleep, lantern, 3 × oil, 6 × sp => Magic-User 1, spells: sleep
Elf 1, javelin (1d4, 30/60/90), bow 1d6 (50/100/150) => Elf 1, javelin (1d4), bow (1d6)
A banded rock snake (AC 5; HD 3; D 1-4) lies here. => HD 3, AC 5, blow (1d4)
Name\tClass\tLvl\tAC\thp\nMerrit\tHalfling\t3\t4\t13 => Halfling 3, hp 13, AC 4
Ilvaine - Elf - L2\nSpells: L1 sleep / light; L2 web => Elf 2, spells: sleep, light, web
Cleric 2. HP max 15 current 10. => Cleric 2, hp 10/15
Thief 2 with 6 hp, got 2 daggers and a +1 sword => Thief 2, hp 6, dagger, sword +1
Fighter 1\n14 STRENGTH +1 to hit, damage\n13 DEXTERITY +1 missiles, AC\n11 CONSTITUTION\nchain, axe
    => Fighter 1, STR 14, DEX 13, CON 11, chain, axe
Roake (F3): #AT 1; D 1-8/1-12 (long sword) => Fighter 3, long sword (1d8)
Elf 5\nSpells: (1) sleep, light (2) web (2), knock 3rd haste
    => Elf 5, spells: sleep, light, 2 × web, knock, haste
MU 3\nSpells\n- [ ] Sleep\n- [x] Shield\nWeapon 1: staff
    => Magic-User 3, staff, spells: sleep, shield
Thralls (undead): HD 3, Save: 0 level human => HD 3, undead, SV Normal Human
"""

# What is typed => its tidy line => the piece that a doubt quotes.
DOUBTED = r"""
Fighter 1, STR 16, sword 1d8+2 => Fighter 1, STR 16, sword (1d8+2) => 1d8+2
Fighter 1, sword +1 (1d8+1) => Fighter 1, sword +1 (1d8+1) => 1d8+1
Fighter 1, STR 13, sword +1 (1d8+2) => Fighter 1, STR 13, sword +1 (1d8+2) => 1d8+2
Fighter 1, longsword +2 to hit 1d8+1 => Fighter 1, longsword (1d8+1) => +2 to hit
Magic-User 1, DEX 4, AC 11 => Magic-User 1, DEX 4, AC 8 => AC 11
Fighter 7, #AT 3/2, sword (1d8) => Fighter 7, sword (1d8) => 3/2
HD 7, #AT 1/2, Dmg 1d8 => HD 7, blow (1d8) => 1/2
HD 2, #AT 1 (2 with bow), Dmg 1d6 => HD 2, blow (1d6) => 2 with bow
HD 5, Att bite (1d8) and either 2 claws (1d4) or tail (2d4)
    => HD 5, bite (1d8), 2 × claw (1d4) or tail (2d4) => either
Fighter 1, sword, +1 to hit => Fighter 1, sword => +1 to hit
HD 2, Attack +2 spear 1d6 => HD 2, spear +2 (1d6) => +2
HD 2, Atk +1 sword (1d8+1) => HD 2, sword +1 (1d8+1) => 1d8+1
HD 8, AC 3/7 => HD 8, AC 3 => AC 3
HD 9, AC 0 (head), 5 (body) => HD 9, AC 0 => 5 (body)
HD 8, AC 17 ‡ => HD 8, AC 2 => ‡
HD 4, AC 15 (s) => HD 4, AC 4 => (s)
HD 2, AC - 3 => HD 2, AC 3 => AC - 3
Thief 2, leather, cloak of protection +1 => Thief 2, leather => cloak
MU 4, staff, old worn bent ring of protection and a wand of cold => Magic-User 4, staff => ring
Thief 5, xbow 1d6 => Thief 5, xbow (1d6) => xbow
Dwarf 3, axe, xbow => Dwarf 3, axe => xbow
Fighter 2, breastplate, sword => Fighter 2, sword => breastplate
Dwarf 2, hp 12, wounds 3 => Dwarf 2, hp 12 => wounds 3
HD 1, hp 7, 5 (x2), 3 => HD 1, hp 7 => 5
HD 2, AC 5 [12] => HD 2, AC 5 => AC 5 [12]
HD 2, AC 5, AC 3 => HD 2, AC 5 => AC 3
HD 2, AC 5 or 3 => HD 2, AC 5 => 3
HD 2, hp 2d8 => HD 2 => 2d8
Fighter 1, leather, sheild => Fighter 1, leather => sheild
Fighter 1, chain, my father's sword => Fighter 1, chain => sword
Level 3 AC 13 Attacks Runic Knife (+4, 1d4+2) or staff (+2, 1d4)
    => HD 3, AC 6, runic knife (1d4+2) or staff (1d4), THAC0 15 => +2
HD 2, claw (1d4)\n• paralyzing touch => HD 2, claw (1d4) => paralyzing
HD 2, bite (1d4). By night it can be hit only by magic. => HD 2, bite (1d4) => hit only
HD 2, claw (1d4), bite (1d6), SA poison => HD 2, claw (1d4), bite (1d6) => poison
HD 2, #AT 2, D 1-4, SA poison => HD 2, 2 × blow (1d4) => poison
HD 2, bite (1d4), SD poison => HD 2, bite (1d4) => poison
HD 2, bite (1d4), Special: resists cold, poison => HD 2, bite (1d4) => poison
HD 8, touch (1d6), SA level drain. Its touch drains two levels. => HD 8, touch (1d6) => drain
Fighter 1, sword, 6 × candle => Fighter 1, sword, 6 × candle => 6 × candle
Cleric 3, today it is detect evil => Cleric 3 => detect evil
MU 2\nSpellbook:\nLevel 1: sleep, light\nMemorized: sleep => Magic-User 2, spells: sleep => Level 1
Cleric 3, mace\nMule carries plate mail. => Cleric 3, mace => plate
MU 3\nHer spells might be sleep or web. => Magic-User 3 => sleep
Fighter 1, STR 9\nShe has a CON 14 frame. => Fighter 1, STR 9 => CON
Fighter 1, AC 15, Attacks: mace +1 (1d6) => Fighter 1, AC 4, mace +1 (1d6) => mace +1
Fighter 1, Saves: Death 12, Poison 13, Stone 14, Breath 15, Spells 16 => Fighter 1 => Death 12
"""


def rows(table):
    """A row that is too long goes on in an indented line."""
    table = table.replace("\n    ", " ")
    return [
        [cell.strip().replace("\\n", "\n").replace("\\t", "\t") for cell in row.split("=>")]
        for row in table.strip().splitlines()
    ]


@pytest.mark.parametrize(("text", "line"), rows(RIGHT))
def test_whole_items_are_read_with_no_doubt(text, line):
    reading = read_stats(text)
    assert (stat_line(reading.stats), reading.doubts) == (line, ())
    assert read_stats(line).stats == reading.stats


@pytest.mark.parametrize(("text", "line", "piece"), rows(DOUBTED))
def test_a_doubt_quotes_the_piece_that_may_be_misread(text, line, piece):
    reading = read_stats(text)
    assert stat_line(reading.stats) == line
    assert piece in "".join(re.findall("“.*?”", " ".join(reading.doubts)))


@pytest.mark.parametrize(
    ("armor", "ac"),
    {
        "banded mail": 4,
        "scale": 6,
        "splint": 4,
        "ring mail": 7,
        "hide": 6,
        "studded": 7,
        "padded": 8,
    }.items(),
)
def test_other_armor_is_worn_so_that_a_shield_and_dexterity_count(armor, ac):
    assert read_stats(f"Fighter 1, DEX 13, {armor}, shield").stats.ac_of_gear == ac - 2


def test_fix_offers_the_line_without_a_bonus_that_would_count_twice():
    reading = read_stats("Fighter 1, STR 16, sword 1d8+2, bow 1d6+2")
    assert stat_line(reading.likeliest) == "Fighter 1, STR 16, sword (1d8), bow (1d6+2)"


def test_a_doubt_about_a_special_shows_how_to_write_it():
    (doubt,) = read_stats("HD 2, claw (1d4), bite (1d6), SA paralysis").doubts
    mended = read_stats(f"HD 2, {doubt.partition('write it like ')[2]}")
    assert stat_line(mended.stats) == "HD 2, claw (1d4, paralysis)"


def test_a_low_ac_is_doubted_only_at_a_table_that_counts_upward():
    assert not read_stats("Thief 1, AC 9").doubts
    assert "AC 9" in read_stats("Thief 1, AC 9", ascending_from=11).doubts[0]


@pytest.mark.parametrize("read", [read_stats, read_bestiary])
@pytest.mark.parametrize(
    "text", ['{"class": "Thief", "level": 2}', '[\n  {\n    "name": "Orc", "HD": 1}]']
)
def test_json_is_refused_as_json(read, text):
    with pytest.raises(Refusal, match="JSON"):
        read(text)


@pytest.mark.parametrize(
    "guess",
    OF_BLOCKS + OF_SHEETS + OF_SENTENCES + OF_ATTACKS + OF_DAMAGE,
    ids=lambda guess: guess.example,
)
def test_each_guess_does_what_its_example_says(guess):
    assert reworded(guess.example, (guess,)) == guess.meaning


def test_no_built_in_line_is_doubted():
    assert [each.name for each in built_in().values() if read_stats(each.line).doubts] == []


FIELDS = [
    [
        "HD 4+1",
        "AC 5 [14]",
        "hp 19",
        "Att 2 × claw (1d4), 1 × bite (1d8+1)",
        "THAC0 15 [+4]",
        "SV D10 W11 P12 B13 S14",
    ],
    [
        "Hit Dice: 3",
        "Armor Class: 6",
        "Attacks: 3 (2 claws, 1 bite)",
        "Damage: 1-3/1-3/2-8",
        "Save: F2",
    ],
    ["Fighter 3", "hp 9/14", "AC 4", "sword +1 (1d8)", "bow 1d6", "ST 14"],
    ["HD 2", "AC 7", "#AT 2", "Dmg 1d6", "hp 7, 5"],
]


def test_a_changed_or_added_number_changes_the_stats_or_raises_a_doubt():
    rng, unnoticed = random.Random(22), set()
    for _ in range(600):
        fields, gap = rng.choice(FIELDS), rng.choice([", ", "\n", "; "])
        place = rng.randrange(len(fields))
        number = rng.choice(list(re.finditer(r"(?<!THAC)\d+", fields[place])))
        other = rng.choice([each for each in range(2, 10) if each != int(number[0])])
        before, after = fields[place][: number.start()], fields[place][number.end() :]
        added = rng.choice([" {}", " ({})", "/{}", " or {}", " +{}", ", {}", " [{}]", " 1d{}"])
        changed = rng.choice([f"{before}{other}{after}", fields[place] + added.format(other)])
        text = gap.join([*fields[:place], changed, *fields[place + 1 :]])
        try:
            reading = read_stats(text)
        except Refusal:
            continue
        if reading.stats == read_stats(gap.join(fields)).stats and not reading.doubts:
            unnoticed.add(changed)
    assert not unnoticed, " | ".join(sorted(unnoticed))


@pytest.mark.parametrize(
    "other",
    [
        ", mule (AC 7, carries a shield and a spear)",
        "\nTom (hp 3, has a spear and a shield)",
        "\nRetainer: Tom, has a shield and a spear",
        "\nHis brother is Tom. He wears leather and carries a spear.",
        "\nHas a dog. She has 4 hp.",
        "\nMule\nPack: spear",
        "\nSeeks the knight in plate mail.",
        "\nStowed: plate mail, shield",
    ],
)
def test_what_is_someone_elses_or_packed_away_is_not_played(other):
    own = "Brann: Fighter 2, sword"
    assert read_stats(own + other).stats == read_stats(own).stats
