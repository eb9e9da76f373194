"""Minimax and alpha-beta: one recursion, which differs in whether it may cut."""

from abc import abstractmethod
from collections.abc import Callable, Generator, Sequence
from functools import cache
from math import inf

from visualiser.search.options import Options
from visualiser.search.problem import Problem
from visualiser.search.tree import NO_ROW, Outcome, Search, Tree


class Rules:
    """A game of two players, of whom one wants the value high and the other low."""

    @abstractmethod
    def replies(self, state: int) -> Sequence[int]:
        """The positions that a move leads to, as listed. A finished game has none."""

    @abstractmethod
    def maximising(self, state: int) -> bool: ...

    @abstractmethod
    def score(self, state: int, plies: int, scoring: str | None) -> float:
        """The value of a finished game, so many moves below the position being searched."""

    def central_first(self, state: int) -> Sequence[int]:
        return self.replies(state)


def solver(rules: Rules, scoring: str | None) -> Callable[[int, int], float]:
    """The true value of a position that is so many plies down, unrecorded and remembered."""

    @cache
    def value(state: int, plies: int) -> float:
        values = [value(reply, plies + 1) for reply in rules.replies(state)]
        best = max if rules.maximising(state) else min
        return best(values) if values else rules.score(state, plies, scoring)

    return value


def reply_order(rules: Rules, options: Options) -> Callable[[int, int], Sequence[int]]:
    true_value = solver(rules, options.scoring)

    @cache
    def ordered(state: int, plies: int) -> Sequence[int]:
        replies = rules.replies(state)
        if options.move_order in ("best", "worst"):
            highest_first = rules.maximising(state) == (options.move_order == "best")
            return sorted(
                replies, key=lambda reply: true_value(reply, plies + 1), reverse=highest_first
            )
        if options.move_order == "centre":
            return rules.central_first(state)
        return replies[::-1] if options.move_order == "reversed" else replies

    return ordered


def minimax(problem: Problem, tree: Tree, options: Options) -> Search:
    """Visit every position."""
    return play_out(problem, tree, options, cuts=None)


def alpha_beta(problem: Problem, tree: Tree, options: Options) -> Search:
    """Leave a position once it is known that a player would avoid it."""
    if options.prune == "strict":
        return play_out(problem, tree, options, cuts=lambda alpha, beta: alpha > beta)
    return play_out(problem, tree, options, cuts=lambda alpha, beta: alpha >= beta)


def play_out(
    problem: Problem, tree: Tree, options: Options, cuts: Callable[[float, float], bool] | None
) -> Search:
    """A step visits one position, and lasts until the next visit: values flow up within it."""
    assert isinstance(problem, Rules)
    rules, ordered = problem, reply_order(problem, options)
    score = cache(lambda state, plies: rules.score(state, plies, options.scoring))
    visited, cuts_made = tree.add(problem.start, NO_ROW, 0, 0, 0), 0

    def value_of(
        row: int, state: int, plies: int, alpha: float, beta: float
    ) -> Generator[int, None, tuple[float, tuple[int, ...]]]:
        """A position's value, and the best line from it."""
        nonlocal visited, cuts_made
        replies, maximising = ordered(state, plies), rules.maximising(state)
        window, cuts_before = (alpha, beta), cuts_made
        best, line = (-inf if maximising else inf, ()) if replies else (score(state, plies), ())
        best_line: tuple[int, ...] = line
        children = range(tree.rows, tree.rows + len(replies))
        for reply in replies:
            tree.add(reply, row, 0, 0, plies + 1)
        tree.held += len(replies)
        for child, reply in zip(children, replies, strict=True):
            yield visited
            visited = child
            if ordered(reply, plies + 1):
                value, onward = yield from value_of(child, reply, plies + 1, alpha, beta)
            else:
                value, onward = score(reply, plies + 1), ()
                tree.note("value", child, value)
            if value > best if maximising else value < best:
                best, best_line = value, (reply, *onward)
                alpha, beta = (max(alpha, best), beta) if maximising else (alpha, min(beta, best))
                if cuts and cuts(alpha, beta) and child != children[-1]:
                    for unvisited in range(child + 1, children.stop):
                        tree.drop(unvisited)
                    tree.note("cut", row, beta if maximising else alpha)
                    cuts_made += 1
                    break
        if cuts and cuts_made > cuts_before and (cuts(window[0], best) or cuts(best, window[1])):
            tree.note("bound", row, -1 if cuts(window[0], best) else 1)
        tree.note("value", row, best)
        tree.held -= len(replies)
        return best, best_line

    tree.held = 1
    value, line = yield from value_of(visited, problem.start, 0, -inf, inf)
    yield visited
    return Outcome("found", [problem.start, *line], value=value)
