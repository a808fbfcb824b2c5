"""Magic: spells and their slots, powers, and turning the undead."""
