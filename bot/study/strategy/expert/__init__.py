"""The expert house player: a small network for each street, which learned by playing against itself.

Everything here works on many hands at once, so that training and reviews can play thousands of them out.
"""
