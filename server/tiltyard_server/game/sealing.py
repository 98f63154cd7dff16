"""Two choices that are put at once, on one clock, so that neither answer can be told from how or when it comes.

The rules ask one and then the other. An answer to the second that comes first waits in `Open.early`, which no view has.
"""

from msgspec.structs import replace

from tiltyard_rules.values import Question

from .answering import is_prompted
from .state import Early, Flow, Game, Open, Prompt


def prompts_in(flow: Flow) -> list[Prompt]:
    return [prompt for prompt in (flow.open.prompt, flow.open.beside) if prompt] if flow.open else []


def put_together(game: Game, flow: Flow, beside: Question | None) -> Flow:
    """`flow` has just put a question, with this one `beside` it. `game` is as it was before that."""
    assert flow.open
    was = game.flow.open
    if was and was.beside and was.beside.request == flow.open.prompt.request:
        return replace(flow, prompts=game.flow.prompts, open=replace(flow.open, prompt=was.beside))
    if beside is None or not is_prompted(game, beside.who):
        return flow
    if was and was.early:
        return replace(flow, open=replace(flow.open, early=was.early))
    number = flow.prompts + 1
    prompt = replace(flow.open.prompt, id=f"p{number}", who=beside.who, request=beside.request, details=beside.details)
    return replace(flow, prompts=number, open=replace(flow.open, beside=prompt))


def answered_early(game: Game, choice: str) -> Game:
    open = game.flow.open
    assert open and open.beside
    sealed = replace(open, beside=None, early=Early(open.beside.who, choice))
    return replace(game, flow=replace(game.flow, open=sealed))


def on_one_clock(open: Open) -> Open:
    return replace(open, beside=open.beside and replace(open.beside, deadline=open.prompt.deadline))
