"""Turns, and the drivers that run a procedure: play, odds and options."""
