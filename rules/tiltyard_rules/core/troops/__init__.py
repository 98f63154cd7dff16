"""Troops: their nerve, and the turn that their members share."""
