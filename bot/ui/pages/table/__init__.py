"""The messages of a table, public and private."""
