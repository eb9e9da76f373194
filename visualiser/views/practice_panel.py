"""The panel during practice: the question, the answers on offer, and the score."""

from collections.abc import Sequence

from pygame import FRect

from visualiser.studies.account import Account
from visualiser.studies.practice import ROUND, Practice
from visualiser.ui import controls
from visualiser.ui.canvas import Canvas, Scroll
from visualiser.ui.controls import Control
from visualiser.ui.type import BODY, SMALL, STRONG, TITLE
from visualiser.views.panel import section


def draw_practice_panel(
    canvas: Canvas,
    rect: FRect,
    practice: Practice,
    told: Account,
    answers: Sequence[Control],
    scroll: Scroll,
) -> None:
    theme, question = canvas.theme, practice.question
    canvas.box(rect, theme.panel, 10)
    with canvas.scrolling(rect.inflate(-32, -24), scroll) as space:
        canvas.text(told.run.algorithm.title, (space.left, space.top + 14), TITLE, room=space.width)
        y, rules = (
            space.top + 31,
            f"{told.method()} Conventions: {told.conventions() or 'its own'}.",
        )
        y += canvas.paragraph(rules, (space.left, y), space.width, SMALL, theme.muted)
        y = section(canvas, space, y, practice.score if practice.marks else "Practice")
        inks = {"right": theme.good, "tie": theme.accent, "wrong": theme.fault}
        pitch = min(space.width / ROUND, 24)
        for number in range(ROUND if question else len(practice.marks)):
            centre, mark = (
                (space.left + 7 + number * pitch, y + 8),
                practice.marks[number : number + 1],
            )
            canvas.disc(
                centre, 7, inks[mark[0]] if mark else theme.rule, 2 * (mark in ([], ["wrong"]))
            )
        y += 28
        text = question.text if question else f"The round is over: {practice.score}."
        y += canvas.paragraph(text, (space.left, y), space.width, STRONG.sized(16)) + 6
        if question and question.about is None:
            advice = "Click it in the picture, or choose from these:"
            y += canvas.paragraph(advice, (space.left, y), space.width, BODY, theme.muted) + 6
        for control in answers:
            controls.draw(canvas, FRect(space.left, y, space.width, 29), control, "button")
            y += 33
        space.height = y - space.top
