"""Who may do what, the one write path, and what each reader may see."""
