PATIENCE_SECONDS = 180
"""How long a test waits for something that must happen. It only ends a hang, so no busy machine should reach it."""
