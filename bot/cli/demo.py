"""`razzbot demo`: the real bot in a browser, with no token and no Discord."""

import argparse
import asyncio
import logging
import signal
import threading
import webbrowser
from importlib.util import find_spec
from random import Random

from bot.engine.games import GAMES
from bot.errors import Refusal
from bot.study.strategy import Strength

_EXTRA_MODULES = ("simcord", "markdown_it", "linkify_it", "regex")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--game", choices=GAMES, help="the game to deal (default: razz)")
    parser.add_argument("--opponents", type=int, choices=range(1, 8), metavar="1-7", help="house players")
    parser.add_argument(
        "--strength",
        choices=[each.value for each in Strength],
        default="expert",
        help="theirs (default: expert)",
    )
    parser.add_argument("--seed", type=int, help="shuffle by this number, for the same cards again")
    parser.add_argument("--port", type=int, default=0, help="the port on 127.0.0.1 (default: any free one)")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def run(args: argparse.Namespace) -> int:
    if not 0 <= args.port <= 65535:
        raise Refusal("A port is a number up to 65535. Leave --port out for any free one.")
    if not all(map(find_spec, _EXTRA_MODULES)):
        raise Refusal(
            "The demo needs SimCord, which is not installed. In Razzbot's source folder, run:\n\n"
            "  make demo\n\nor, in an environment of your own: pip install '.[demo]'"
        )
    # While the libraries load, SIGTERM stops the demo just as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        _serve(args)
    except KeyboardInterrupt:
        return 0
    return 0


def _serve(args: argparse.Namespace) -> None:
    import discord

    from bot.cli.run import stop_signals
    from bot.demo.visit import host

    def announce(url: str) -> None:
        print(
            f"Your seat is ready at:\n\n  {url}\n\nType /daily there for today's hands."
            "\nPress Friend, at the top, to be a second member."
            "\nCtrl-C stops the demo. Nothing is kept.",
            flush=True,
        )
        if not args.no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    logging.basicConfig(level=logging.WARNING)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    rng = None if args.seed is None else Random(args.seed)
    practice = {name: given for name in ("game", "opponents", "strength") if (given := getattr(args, name))}
    with stop_signals() as stopping:
        asyncio.run(host(port=args.port, rng=rng, practice=practice, on_ready=announce, stopping=stopping))
