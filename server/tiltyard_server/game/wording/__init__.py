"""The server's own sentences."""
