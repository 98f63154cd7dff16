"""What the home page tells of the bundled fights."""
