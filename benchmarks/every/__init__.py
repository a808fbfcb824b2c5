"""Times every command, control, form and autocomplete, at a usual size and at ten times it.

The list comes from the bot's command tree and from `bot.cogs.clicks`. Each entry needs a line in
`cases.py`, except that an autocomplete borrows its command's. The run fails if one has no case, or
if a case is refused or crashes.

The real bot plays on SimCord, with SQLite and seeded dice. `table.py` says what each size holds.
Every sample starts from the same stored scene, with the fight and the party in memory. It is the
processor time from the case's last step until the bot is idle, so it includes the commit, the cards
and the tracker. It leaves out a forecast's worker, which is a process of its own.

Each figure is the lesser of two samples, as a multiple of the baseline: a command of the same bot
that answers with a fixed embed, timed in the same way between the cases. Both include SimCord's
share, so these ratios rank the cases, and `melee` gives the ratio of one process to another.

`python -m benchmarks.every WORD...` times only the cases whose names hold one of the words.
"""
