"""Lists a checkout's modules, public names, members and parameters, one to a line.

`names-6ccfc18.txt` was made by running this in a checkout of that commit:

    PYTHONPATH=. python path/to/list_names.py > names-6ccfc18.txt
"""

import ast
import enum
import inspect
from functools import cache
from importlib import import_module
from pathlib import Path


@cache
def _tree(module_name):
    return ast.parse(inspect.getsource(import_module(module_name)))


def _defined(body):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                yield from (each.id for each in ast.walk(target) if isinstance(each, ast.Name))


def _public(names):
    return sorted({name for name in names if not name.startswith("_")})


def own_members(cls):
    """What the class's own source defines, including the attributes that it sets on `self`."""
    if cls.__module__.partition(".")[0] not in ("bot", "cogs"):
        return []
    names = []
    for node in _tree(cls.__module__).body:
        if isinstance(node, ast.ClassDef) and node.name == cls.__name__:
            names += _defined(node.body)
            for each in ast.walk(node):
                match each:
                    case ast.Attribute(value=ast.Name(id="self"), ctx=ast.Store()):
                        names.append(each.attr)
    return _public(names)


def _parameters(thing):
    """As in a `def`, without annotations and with `...` for each default. Empty if it takes no calls of ours."""
    if not (inspect.isfunction(inspect.unwrap(thing)) or inspect.ismethod(thing) or inspect.isclass(thing)):
        return ""
    if isinstance(thing, enum.EnumType) or getattr(thing, "_is_protocol", False):
        return ""
    try:
        signature = inspect.signature(thing)
    except ValueError:  # An exception class with no constructor of its own.
        return ""
    bare = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else ...)
        for each in signature.parameters.values()
    ]
    return str(inspect.Signature(bare)).replace("=Ellipsis", "=...")


def lines():
    for path in sorted(path for root in ("bot", "cogs", "data") for path in Path(root).rglob("*.py")):
        module = import_module(".".join(path.with_suffix("").parts).removesuffix(".__init__"))
        yield module.__name__
        for name in _public([*_defined(_tree(module.__name__).body), *getattr(module, "__all__", ())]):
            thing = getattr(module, name)
            yield f"{module.__name__}:{name}{_parameters(thing)}"
            if inspect.isclass(thing) and thing.__module__ == module.__name__:
                for member in own_members(thing):
                    yield f"{module.__name__}:{name}.{member}{_parameters(getattr(thing, member, None))}"


if __name__ == "__main__":
    print(*lines(), sep="\n")
