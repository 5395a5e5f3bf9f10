"""Pictures, drawn from views."""
