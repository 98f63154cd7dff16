"""Where encounters are kept: SQLite or PostgreSQL behind one `Store`."""
