"""A bot that knows no ruleset: it takes the best of the server's suggestions, and its advice on choices."""

import asyncio
from collections.abc import Mapping, Sequence
from random import choices

from tiltyard_protocol import Prompt, State
from tiltyard_protocol.values import Refused

from .client import Client

_OVERTAKEN = ("stale", "not_your_turn", "busy", "paused")


async def play_seat(client: Client, *, most_rounds: int | None = None) -> None:
    """Play until the encounter is over, or a player's party has moved on. Those on autopilot are left to it.

    In the GM's seat it plays those with no player, starts the fight, and ends it on a victory or after `most_rounds`.
    """
    limited = 0
    while (state := client.state).phase != "over" and not (state.next and client.role == "player"):
        seq = client.seq
        try:
            await _act(client, state, most_rounds)
            limited = 0
        except Refused as refusal:
            if refusal.code == "limit" and (limited := limited + 1) < 10:  # the rate limit passes, and no other does
                await asyncio.sleep(0.5)
                continue
            if refusal.code not in _OVERTAKEN and client.seq == seq:
                raise
        await client.until(lambda now: now is not state)


async def _act(client: Client, state: State, most_rounds: int | None) -> None:
    gm = client.role == "gm"

    def mine(id: str | None) -> bool:
        if id is None:
            return False
        one = state.troops.get(id) or state.combatants[id]
        player = one.player
        if one.autopilot:
            return False
        return player not in state.players if gm else player is not None and player == client.player

    if gm and state.phase == "setup":
        await client.command("start")
    elif state.phase != "playing":
        return
    elif state.prompts:
        for id, prompt in state.prompts.items():
            if mine(prompt.for_):
                await client.request("answer", prompt=id, choice=_advised(prompt))
    elif state.decided or (most_rounds is not None and state.round > most_rounds):
        if gm:
            await client.command("end")
    elif state.turn.actor and mine(state.turn.actor) and not _is_the_servers_turn(state, state.turn.actor):
        await _take_turn(client, state, state.turn.actor)


async def _take_turn(client: Client, state: State, actor: str) -> None:
    """To open a door costs no turn, so it is then asked again."""
    options = await client.request("options", actor=actor)
    if (door := options.get("door")) is not None:
        await client.command("door", door=door, open=True, combatant=actor)
        return
    suggestions = options["suggestions"]
    assert isinstance(suggestions, Sequence)
    for best in suggestions[:1]:
        assert isinstance(best, Mapping)
        await client.request("intent", **best, turn=state.turn.number)


def _is_the_servers_turn(state: State, actor: str) -> bool:
    """It takes those of the routed, and those of a journey."""
    troop = state.troops.get(actor)
    routed = troop.nerve == "routed" if troop else "routed" in state.combatants[actor].conditions
    task = (troop or state.combatants[actor]).task
    return routed or (task is not None and task.kind in ("go", "line_up") and not state.held)


def _advised(prompt: Prompt) -> str | None:
    if prompt.kind == "roll":
        return "roll"
    if prompt.mix:
        return choices(list(prompt.mix), list(prompt.mix.values()))[0]
    return prompt.advice or prompt.default
