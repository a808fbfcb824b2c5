"""The parts of the stat-line reader.

`words`, `labels.csv` and `dialects.csv` are the vocabulary. `cleaning` undoes what a page did to a
text, and `heading` takes off its name. `pieces` then goes through it once, and tries the forms in
`fields`, `line`, `specials`, `gear`, `attacks` and `damage`. `draft`, `pairing` and `routines`
gather the pieces into stats and weapons. `remainder` and `hints` turn what is left into notes and
doubts.
"""
