"""Keeps the names of earlier releases working. Nothing else in Razzbot uses those names.

`aliases` is the table, `hook` applies it as modules are imported, and the `retired_*` modules stand in for
whatever has no successor.
"""
