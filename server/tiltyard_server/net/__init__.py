"""Listening, HTTP, a connection, and the seat's and the host's sessions."""
