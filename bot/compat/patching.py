"""Adds old names to a module that has just been imported, and to its classes and functions."""

import inspect
from collections.abc import Callable
from functools import wraps
from operator import attrgetter
from pkgutil import resolve_name
from types import ModuleType
from typing import Any


class Renamed:
    """A method or attribute under its old name. The new one may be a path, such as "rules.limit"."""

    def __init__(self, new: str) -> None:
        self.new = new

    def __get__(self, instance: object, owner: type) -> Any:
        return getattr(owner, self.new, self) if instance is None else attrgetter(self.new)(instance)

    def __set__(self, instance: object, value: object) -> None:
        setattr(*self._holder(instance), value)

    def __delete__(self, instance: object) -> None:
        delattr(*self._holder(instance))

    def _holder(self, instance: object) -> tuple[object, str]:
        path, _, name = self.new.rpartition(".")
        return attrgetter(path)(instance) if path else instance, name


class Retired:
    """A method or property that a `retired_*` module supplies. That module is imported on first use."""

    def __init__(self, name: str, adapter: str) -> None:
        self.name, self.adapter = name, adapter

    def __get__(self, instance: object, owner: type) -> Any:
        if self.name in getattr(instance, "__dict__", ()):
            return vars(instance)[self.name]
        found = resolve_name(self.adapter)
        return found.__get__(instance, owner) if hasattr(found, "__get__") else found

    def __set__(self, instance: object, value: object) -> None:
        if isinstance(found := resolve_name(self.adapter), property):
            found.__set__(instance, value)
        else:
            vars(instance)[self.name] = value

    def __delete__(self, instance: object) -> None:
        vars(instance).pop(self.name, None)


def add_names(module: ModuleType, names: dict[str, str]) -> None:
    def old_name(name: str) -> Any:
        if name not in names:
            raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
        return resolve_name(names[name])

    vars(module)["__getattr__"] = old_name


def add_members(module: ModuleType, name: str, members: dict[str, str]) -> None:
    """The keys of `members` are ".attribute", ".method(parameter)" or "(parameter)"."""
    owner = vars(module).get(name)
    if owner is None:
        return  # A line that is out of date must not stop the bot. `tests/compat` reports it.
    keywords: dict[str, dict[str, str]] = {}
    for key, new in members.items():
        member, _, parameter = key.strip(".)").partition("(")
        if parameter:
            keywords.setdefault(members.get(f".{member}", member), {})[parameter] = new
        else:
            setattr(owner, member, Retired(member, new) if ":" in new else Renamed(new))
    for member, renamed in keywords.items():
        if inspect.isclass(owner):
            method: Any = inspect.getattr_static(owner, member or "__init__", None)
            if method is None:
                continue
            if isinstance(method, staticmethod | classmethod):
                method = type(method)(_with_old_keywords(method.__func__, renamed))
            else:
                method = _with_old_keywords(method, renamed)
            setattr(owner, member or "__init__", method)
        else:
            setattr(module, name, _with_old_keywords(owner, renamed))


def _with_old_keywords(function: Callable[..., Any], renamed: dict[str, str]) -> Callable[..., Any]:
    """Takes each keyword under either name. `inspect.signature` gives the old one."""

    def translated(keywords: dict[str, Any]) -> dict[str, Any]:
        for old in renamed.keys() & keywords.keys():
            if renamed[old] in keywords:
                raise TypeError(f"{function.__qualname__}() got both {old!r} and {renamed[old]!r}")
            keywords[renamed[old]] = keywords.pop(old)
        return keywords

    def call(*args: Any, **keywords: Any) -> Any:
        return function(*args, **(keywords and translated(keywords)))

    async def call_async(*args: Any, **keywords: Any) -> Any:
        return await call(*args, **keywords)

    wrapper = wraps(function)(call_async if inspect.iscoroutinefunction(function) else call)
    signature, old_names = inspect.signature(function), {new: old for old, new in renamed.items()}
    parameters = [each.replace(name=old_names.get(name, name)) for name, each in signature.parameters.items()]
    vars(wrapper)["__signature__"] = signature.replace(parameters=parameters)
    return wrapper
