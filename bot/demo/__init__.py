"""The real bot in a simulated server, played in a browser. Needs the `demo` extra."""
