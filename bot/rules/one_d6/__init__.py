"""The d6 system: the attacker rolls one die to hit, and attacks are one-way."""
