"""One sentence on why a step took the state that it did."""

from visualiser.runs.run import Run
from visualiser.runs.trace import Row, Trace
from visualiser.studies.words import count, figure

LONGEST_CYCLE = 200


def commentary(run: Run, step: int) -> str:
    trace, name = run.trace, run.world.spoken
    row = trace.row_taken(step)
    if not trace.knows_frontier:
        return (
            f"Your code asked for the successors of {name(row.state)}."
            if row
            else "Your code has not taken a step yet."
        )
    if row is None:
        both = " and the goal" if trace.has("backward") else ""
        return (
            f"The frontier holds only the start, {name(run.world.start)}{',' * bool(both)}{both}."
        )
    text = f"Took {name(row.state)}{reason(run, row)}."
    if title := round_title(trace, step):
        return f"{title}. {text}"
    if cycle := cycle_at(run, step):
        return f"{text} It was here {count(len(cycle), 'move')} ago: this is a cycle."
    if meeting := trace.note("meeting", step):
        best = figure(meeting.value / trace.unit)
        return f"{text} The sides have met at a cost of {best}; a cheaper meeting may remain."
    return text


def cycle_at(run: Run, step: int) -> list[int]:
    """The states that the way to a step's row has just gone round, if it is back at one."""
    tree, row = run.trace.tree, run.trace.taken[step]
    states: list[int] = []
    while run.options.seen == "never" and row >= 0 and len(states) < LONGEST_CYCLE:
        if states and tree.state[row] == states[0]:
            return [states[0], *states[:0:-1]]
        states.append(tree.state[row])
        row = tree.parent[row]
    return []


def round_title(trace: Trace, step: int) -> str:
    if not (this_round := trace.note("round", step)):
        return ""
    bound = this_round.value
    reach = f"f ≤ {figure(bound / trace.unit)}" if trace.has("h") else f"depth {bound:.0f}"
    return f"Round {this_round.number:,}, to {reach}"


def reason(run: Run, row: Row) -> str:
    order = run.trace.order
    assert order
    if row.parent is None:
        return ": the goal, to work back from" if row.backward else ": the start"
    g, h = figure(row.g), figure(row.h or 0)
    weighted = h if order.weight == 1 else f"{figure(order.weight)} × {h}"
    side = " from the goal" if row.backward else ""
    lowest = "was the lowest in the frontier"
    return {
        "newest": f": it was the newest in the frontier, added at step {row.entered:,}",
        "oldest": f": it was the oldest in the frontier, waiting since step {row.entered:,}",
        "chance": ": it was drawn from the frontier at random",
        "g": f": its g = {g}{side} {lowest}",
        "h": f": its h = {h} {lowest}",
        "f": f": its f = {g} + {weighted} = {figure(row.f or 0)} {lowest}",
    }[order.by]


def state_facts(run: Run, state: int, step: int) -> str:
    """What is known of a state at a step, in a few short lines."""
    if row := run.trace.latest_row_of(state, step):
        return row_facts(run, row, step)
    fate = "Not reached yet" if run.trace.knows_frontier else "Not expanded yet"
    return f"{run.world.name(state)}\n{estimate_text(run, state)}\n{fate}"


def estimate_text(run: Run, state: int) -> str:
    world = run.world
    h = world.estimator(run.options.heuristic)(state) / world.unit if world.goals else 0
    return f"h = {figure(h)}" if run.options.heuristic else f"h = {figure(h)} (not used here)"


def row_facts(run: Run, row: Row, step: int) -> str:
    trace, world = run.trace, run.world
    if not trace.knows_frontier:
        estimate = estimate_text(run, row.state)
        return f"{world.name(row.state)}\n{estimate}\nExpanded at step {row.left:,}"
    costs = f"g = {figure(row.g)},  {estimate_text(run, row.state)}"
    parent = "none" if row.parent is None else world.name(trace.row(row.parent).state)
    if trace.was_taken(row.index, step):
        fate = f"Expanded at step {row.left:,}"
    elif row.left is not None and row.left <= step:
        fate = f"Dropped at step {row.left:,} for another way here"
    else:
        fate = f"Waiting since step {row.entered:,}"
    return f"{world.name(row.state)}\n{costs}\nParent: {parent}\n{fate}"
