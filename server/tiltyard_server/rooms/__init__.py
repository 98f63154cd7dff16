"""The encounters in memory: each one's queue, presence and history, and the workers that they share."""
