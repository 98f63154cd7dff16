"""Choosing a troop's turn. Begin at `choosing`.

It goes as it does for one fighter: sources offer candidates, `risks` names what each would risk, and `weights.toml`
says what those features count for. But a `Captain` sees `units` where a fighter sees foes, and counts heads. To plan
every member's part is far too costly for any but the best candidate.
"""
