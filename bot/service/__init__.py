"""The one write path, who may do what, and what each reader may see."""
