"""The panel during practice: the question, the answers on offer, and the score."""

from collections.abc import Sequence

from pygame import FRect

from visualiser.studies.account import Account
from visualiser.studies.practice import ROUND, Practice
from visualiser.ui import controls
from visualiser.ui.canvas import Canvas, Scroll
from visualiser.ui.controls import Control
from visualiser.ui.type import BODY, SMALL, STRONG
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
        y, roomy = space.top, rect.height > 400
        inks = {"right": theme.good, "tie": theme.accent, "wrong": theme.fault}
        pitch = min(space.width / ROUND, 24)
        for number in range(ROUND if question else len(practice.marks)):
            centre = (space.left + 7 + number * pitch, y + 8)
            mark = practice.marks[number : number + 1]
            canvas.disc(
                centre, 7, inks[mark[0]] if mark else theme.rule, 2 * (mark in ([], ["wrong"]))
            )
        y += 28 if roomy else 20
        text = question.text if question else f"The round is over: {practice.score}."
        y += (
            canvas.paragraph(text, (space.left, y), space.width, STRONG.sized(16 if roomy else 13))
            + 6
        )
        if question and question.about is None and roomy:
            advice = "Click it in the picture, or choose one:"
            y += canvas.paragraph(advice, (space.left, y), space.width, BODY, theme.muted) + 6
        pitch = min(max((space.bottom - y) / max(len(answers), 1), 21), 34)
        for control in answers:
            controls.draw(canvas, FRect(space.left, y, space.width, pitch - 3), control, "button")
            y += pitch
        y = section(canvas, space, y, told.run.algorithm.title)
        rules = f"{told.method()} Conventions: {told.conventions() or 'its own'}."
        space.height = (
            y
            + canvas.paragraph(rules, (space.left, y), space.width, SMALL, theme.muted)
            - space.top
        )
