"""Choosing a turn, the same in every ruleset: a few ideas, each weighed by its chances."""
