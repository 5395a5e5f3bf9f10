"""Messages, buttons and their delivery to Discord."""
