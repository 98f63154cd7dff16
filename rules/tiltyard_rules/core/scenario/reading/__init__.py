"""Reads each part of a scenario from what was typed, and lists the mistakes in it."""
