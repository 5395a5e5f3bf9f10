"""Points and standings over a run of tournaments."""
