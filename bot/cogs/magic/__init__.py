"""Magic: spells, powers and turning the undead."""
