"""Trainers of the weights in `data/`."""
