"""Commands and controls: read options, call the service, reply."""
