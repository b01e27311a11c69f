"""See which citations matter."""
