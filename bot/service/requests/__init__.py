"""What users type and click, checked for permission and turned into the engine's commands."""
