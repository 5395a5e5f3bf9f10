"""Walks a host at a terminal through getting a token."""

import getpass
import sys

from bot.config import Misconfigured, Settings, save_token, tidy_token

PORTAL = "https://discord.com/developers/applications"

_STEPS = f"""\
Welcome to Razzbot. It needs a bot token from Discord, which is free:

  1. Open {PORTAL} and press New Application.
  2. Give it the name that your players will see, and press Create.
  3. Open Bot in the side bar, press Reset Token, then Copy.
     Leave the Privileged Gateway Intents off.
"""


def at_terminal() -> bool:
    # Input alone is not enough: Windows calls the NUL device a terminal.
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def could_be_token(text: str) -> bool:
    """Whether the text is fit to send. Only Discord can say if it is a token."""
    return text.isascii() and text.isprintable() and " " not in text


def walk_through(settings: Settings) -> Settings:
    print(_STEPS)
    return ask_for_token(settings)


def ask_for_token(settings: Settings) -> Settings:
    """Read a token without showing it, and save it at once: Discord shows each token only one time."""
    if sys.platform == "win32":
        # The classic console hands Ctrl+V to a hidden prompt as a character.
        print("To paste here, right-click. Ctrl+V may not work.")
    while not could_be_token(token := _read_hidden()):
        print("That is not a token: a token is one long word of letters, digits, dots and dashes.")
    if not token:
        raise Misconfigured("No token was given. Start Razzbot again when you have one.")
    settings = save_token(settings, token)
    print(f"Saved in {settings.token_file}, for your user only.\n")
    return settings


def _read_hidden() -> str:
    try:
        return tidy_token(getpass.getpass("Paste the token and press Enter (it stays hidden): "))
    except EOFError:
        print()
        return ""
