"""The 2d6 system: the defender rolls to avoid the blow, and melee is mutual."""
