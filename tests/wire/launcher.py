"""`python -m tests.wire.launcher PORT SECONDS` is `razzbot`, able to reach only that port, for only that long.

A third argument, such as {"bot.cli.watchdog:TICK_SECONDS": 0.1}, shortens constants. SIGUSR1 blocks the event loop.
"""

import json
import pkgutil
import signal
import sys
import time

_QUICK_PLAYERS = {"bot.ui.interactions.slips:REACTION_SECONDS": 0}
"""Simulated players press faster than any person could, and mean it."""
_WORKERS_ON_DEMAND = {"bot.work:START_AHEAD": False}
"""Most tests give them no job."""


def launch(port, seconds, constants):
    # Every worker imports this module afresh, and should be as small as it is under `razzbot`.
    import discord
    import yarl

    from bot.cli import main
    from tests.wire.world import HOST

    def allow_only_the_wire(event, args):
        if (event == "socket.getaddrinfo" and args[0] != HOST) or (
            event == "socket.connect" and args[1] != (HOST, port)
        ):
            raise RuntimeError(f"Blocked {event} {args}")

    def block_the_loop(*_):
        time.sleep(seconds)

    signal.signal(signal.SIGUSR1, block_the_loop)
    sys.addaudithook(allow_only_the_wire)
    signal.alarm(seconds)  # unhandled, so it ends a process that its test has left behind
    discord.http.Route.BASE = f"http://{HOST}:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{HOST}:{port}/gateway")
    for name, value in (_QUICK_PLAYERS | _WORKERS_ON_DEMAND | constants).items():
        module, _, constant = name.partition(":")
        assert hasattr(pkgutil.resolve_name(module), constant), name
        setattr(pkgutil.resolve_name(module), constant, value)
    return main([])


if __name__ == "__main__":
    sys.exit(launch(int(sys.argv[1]), int(sys.argv[2]), json.loads("".join(sys.argv[3:]) or "{}")))
