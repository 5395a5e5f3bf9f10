"""The import hook that serves `ALIASES`. It imports a module only when that module is asked for."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

from bot.compat.aliases import ALIASES


def current_place(old: str) -> tuple[str, str]:
    """The module and name that an old "module:name" has today."""
    module, _, name = old.partition(":")
    module, _, name = ALIASES.get(old, f"{ALIASES.get(module, module)}:{name}").partition(":")
    return module, name


class _MovedModuleLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        # The import system hands out whatever it finds here afterwards, so both paths give one module.
        sys.modules[self.name] = moved = import_module(ALIASES[self.name])
        # discord.py's `load_extension` keeps the module that it passed in, and looks there for `setup`.
        vars(module).update(vars(moved))


class _AliasingLoader(SourceFileLoader):
    """Runs a module as usual, then adds its old names."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        from bot.compat import patching  # It imports `inspect`, which most short commands never need.

        if names := _NAMES.get(self.name):
            patching.add_names(module, names)
        for name, members in _MEMBERS.get(self.name, {}).items():
            patching.add_members(module, name, members)


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in ALIASES:
            return ModuleSpec(name, _MovedModuleLoader(name, ""))
        if (name in _NAMES or name in _MEMBERS) and (spec := PathFinder.find_spec(name, path)):
            spec.loader = _AliasingLoader(name, str(spec.origin))
            return spec
        return None


_FINDER = _Finder()
_NAMES: dict[str, dict[str, str]] = {}
"""By today's module: each old name that it answers to, and where that is now."""
_MEMBERS: dict[str, dict[str, dict[str, str]]] = {}
"""By today's module and class or function: the rest of each key, such as ".floor" or "(event)", and its value."""


def install() -> None:
    if _FINDER in sys.meta_path:
        return
    for old, new in ALIASES.items():
        module, _, rest = old.partition(":")
        name = rest.partition("(")[0].partition(".")[0]
        if name != rest:
            home, new_name = current_place(f"{module}:{name}")
            _MEMBERS.setdefault(home, {}).setdefault(new_name, {})[rest.removeprefix(name)] = new
        elif name:
            _NAMES.setdefault(ALIASES.get(module, module), {})[name] = new
    sys.meta_path.insert(0, _FINDER)
