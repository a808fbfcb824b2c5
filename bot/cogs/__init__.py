"""How each feature looks on Discord: a package for each, with its commands, controls and cards."""
