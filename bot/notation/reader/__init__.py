"""The parts of the stat-line reader."""
