"""The slash commands: read options, call the service, reply."""
