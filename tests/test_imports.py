"""What import-linter's layers leave open: the order of the modules within one layer."""

from graphlib import TopologicalSorter

import grimp


def test_no_module_imports_itself_by_way_of_others():
    """Imports inside functions count too. A circle raises `CycleError`, which names its modules."""
    graph = grimp.build_graph("bot", "cogs", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("bot.engine.cards") < order.index("bot.render.table")
