"""`python -m tests.standin.launch PORT MODULE ARGS`: a bot that can reach only loopback."""

import os
import runpy
import sys
from importlib import import_module

import discord
import yarl

# For each audited call, where its host is among the arguments.
_HOSTS = {
    "socket.getaddrinfo": lambda args: args[0],
    "socket.gethostbyname": lambda args: args[0],
    "socket.connect": lambda args: args[1][0],
    "socket.sendto": lambda args: args[1][0],
}


def only_loopback(event, args):
    if event in _HOSTS and _HOSTS[event](args) != "127.0.0.1":
        raise RuntimeError(f"Blocked: {event} to {_HOSTS[event](args)}")


if __name__ == "__main__":
    _, port, module, *arguments = sys.argv
    sys.addaudithook(only_loopback)
    scheme = os.environ.get("TEST_SCHEME", "http")
    discord.http.Route.BASE = discord.Asset.BASE = f"{scheme}://127.0.0.1:{port}"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    if seconds := os.environ.get("TEST_LOCK_SECONDS"):
        # For a test that holds the database's lock, and must not race the bot's patience.
        import_module("bot.storage.database")._LOCK_SECONDS = int(seconds)
    sys.argv = [module, *arguments]
    runpy.run_module(module, run_name="__main__")
