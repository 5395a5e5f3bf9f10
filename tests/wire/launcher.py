"""`python -m tests.wire.launcher PORT SECONDS` is `razzbot`, able to reach only that port, for only that long."""

import signal
import sys

import discord
import yarl

from bot.cli import main
from tests.wire.world import HOST


def launch(port, seconds):
    def allow_only_the_wire(event, args):
        if (event == "socket.getaddrinfo" and args[0] != HOST) or (
            event == "socket.connect" and args[1] != (HOST, port)
        ):
            raise RuntimeError(f"Blocked {event} {args}")

    sys.addaudithook(allow_only_the_wire)
    signal.alarm(seconds)  # unhandled, so it ends a process that its test has left behind
    discord.http.Route.BASE = f"http://{HOST}:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{HOST}:{port}/gateway")
    return main([])


if __name__ == "__main__":
    sys.exit(launch(int(sys.argv[1]), int(sys.argv[2])))
