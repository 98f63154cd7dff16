"""What a turn can be spent on, and how each is planned and played."""
