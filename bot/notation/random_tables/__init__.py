"""Random tables: reading one as it is typed or pasted, and rolling on it."""
