"""The server's own sentences, and the names that people typed."""
