"""Reviews: of one hand, of many, and of a spot that a member posts."""
