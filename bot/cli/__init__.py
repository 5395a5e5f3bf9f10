"""The `razzbot` command."""
