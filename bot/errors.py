"""Errors that are part of the product, as opposed to bugs."""


class Refusal(Exception):
    """A request that changed nothing. The message says why and what to do, and is fit to show its sender."""


class IllegalAction(Refusal):
    """An action that the rules of play do not allow now."""


class StorageFailure(Refusal):
    """The database could not be written, so the whole change was dropped."""
