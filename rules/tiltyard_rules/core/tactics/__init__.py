"""Choosing a turn, the same in every ruleset. Begin at `choosing`.

Each of the `sources` offers candidate turns, and names what each would gain. `risks` names what any turn would risk.
Those named amounts are its features, and `weights.toml` says what each counts for. The turn with the best sum is taken.

All of it goes by an `Outlook`: the `matchups` with each enemy, the map of `threats`, the side's `aims`, the actor's
`post`, and the `ways` that are open to it. Worth is counted in fighters: 1 puts one out of the fight.

What is remembered from turn to turn depends only on its key and spends no budget, so that a turn is the same
whatever was asked before it.
"""
