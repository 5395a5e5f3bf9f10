"""The rules of a table: plain functions that alter a `Change`, and await nothing."""
