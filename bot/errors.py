"""Errors that are part of the product, as opposed to bugs."""


class Refusal(Exception):
    """A request that changed nothing. The message says why and what to do, and is fit to show its sender."""

    def __reduce__(self) -> tuple[object, ...]:
        """For the way back from a worker. The default would call a subclass's `__init__` with the message alone."""
        return _refusal, (type(self), self.args), vars(self)


def _refusal(kind: type[Refusal], arguments: tuple[object, ...]) -> Refusal:
    return kind.__new__(kind, *arguments)


class IllegalAction(Refusal):
    """An action that the rules of play do not allow now."""


class StorageFailure(Refusal):
    """The database could not be written, so the whole change was dropped."""
