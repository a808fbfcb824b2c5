"""A stand-in for Discord's REST API and gateway on loopback, for what needs real sockets."""
