"""The controls that choose an algorithm and its options. They follow from the catalogue."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any, cast

from visualiser.app.desk import parse_number
from visualiser.app.tabs import Tabs
from visualiser.runs.run import Choice
from visualiser.search.catalogue import CATALOGUE, VARIANTS, Algorithm, variant_name
from visualiser.search.options import SETTINGS, Options, Setting
from visualiser.studies.expectation import Diagnosis, diagnose, parse_order
from visualiser.studies.words import figure
from visualiser.ui.controls import Control
from visualiser.ui.field import Field

BUTTONS = 5
WEIGHTS = 1, 1.5, 2, 5


class Choosing:
    def __init__(self, tabs: Tabs) -> None:
        self.desk, self.workspace = tabs.desk, tabs.workspace
        self.scene = self.workspace.scene
        self.choice = self.scene.choices[0]
        is_game = not self.scene.world.lacks("game")
        self.algorithms = [each for each in CATALOGUE if (each.needs == "game") == is_game]

    def controls(self) -> Iterator[Control]:
        world, desk = self.scene.world, self.desk
        for number, algorithm in enumerate(self.algorithms, 1):
            on = algorithm.name == self.choice.algorithm.name and not self.workspace.aside
            yield Control(
                algorithm.title,
                partial(self.switch_to, algorithm),
                (str(number),),
                f"Takes {algorithm.takes.format(state=world.noun)}.",
                place="toolbar" if number <= BUTTONS or on else "",
                menu="algorithms",
                on=on,
                blocked=Choice(algorithm).obstacle(world) or "",
                topic="Algorithm",
            )
        if len(self.algorithms) > BUTTONS:
            yield desk.opener("More", "algorithms", "A", "toolbar", "All the algorithms.")
        tip = "The conventions, the estimate and the limits."
        yield desk.opener("Options", "options", "O", "toolbar", tip, chips=True)

    def option_controls(self) -> Iterator[Control]:
        choice, world = self.choice, self.scene.world
        taken, settled = choice.options_taken(world), choice.settled(world)
        for name, own in VARIANTS.get(choice.algorithm.name, {}).items():
            adopt = partial(self.put, replace(choice, options=choice.options.overridden_by(own)))
            on = name == variant_name(choice.algorithm, settled)
            yield Control(name, adopt, menu="options/Known as", on=on)
        offered = (
            frozenset().union(*(each.options for each in self.algorithms)) - world.idle_options
        )
        for name, setting in SETTINGS.items():
            if name not in offered:
                continue
            blocked = (
                "" if name in taken else f"{choice.algorithm.title} has no use for this option"
            )
            yield from self._setting(name, setting, getattr(settled, name), blocked)
        reset = partial(self.put, replace(choice, options=Options()))
        untouched = "" if choice.options.chosen else "The defaults are in force"
        yield Control("Reset to defaults", reset, menu="options/Limits", blocked=untouched)
        if "seen" in offered:
            tip = "Type an order of expansion, and learn which conventions produce it."
            yield Control("Match my order…", self.ask_order, tip=tip, menu="options/Limits")

    def _setting(self, name: str, setting: Setting, now: Any, blocked: str) -> Iterator[Control]:
        section = f"options/{'Limits' if setting.shared else setting.title}"
        chip = partial(Control, menu=section, tip=setting.meaning, blocked=blocked)
        if setting.kind is bool:
            yield chip(setting.title, partial(self.set, name, None if now else True), on=bool(now))
        elif setting.kind is int:
            label = f"{setting.title}{'' if now is None else f' {now:,}'}…"
            yield chip(label, partial(self.ask, name, now), on=now is not None)
        elif setting.kind is float:
            for weight in WEIGHTS:
                yield chip(figure(weight), partial(self.set, name, weight), on=now == weight)
            odd = now is not None and now not in WEIGHTS
            yield chip(f"{now:g}…" if odd else "other…", partial(self.ask, name, now), on=odd)
        else:
            choices = setting.choices or dict.fromkeys(self.scene.world.heuristics, setting.meaning)
            for value, meaning in choices.items():
                why = blocked or self.scene.world.misfit(Options(**{name: cast(Any, value)})) or ""
                yield chip(
                    value, partial(self.set, name, value), tip=meaning, on=now == value, blocked=why
                )

    def switch_to(self, algorithm: Algorithm) -> None:
        self.put(self.scene.choice_of(algorithm))

    def put(self, choice: Choice) -> None:
        self.workspace.choose([choice])

    def set(self, name: str, value: Any) -> None:
        self.put(replace(self.choice, options=replace(self.choice.options, **{name: value})))

    def ask(self, name: str, now: float | None) -> None:
        setting = SETTINGS[name]

        def apply(text: str) -> None:
            self.set(name, parse_number(text, setting.kind, f"the {setting.title.lower()}"))

        field = Field("", "" if now is None else str(now))
        self.desk.ask(
            setting.title, f"{setting.meaning} Empty is the default.", {"Apply": apply}, [field]
        )

    def ask_order(self) -> None:
        world, desk = self.scene.world, self.desk
        others = [Choice(each) for each in CATALOGUE if each is not self.choice.algorithm]

        def answer(found: Diagnosis) -> None:
            def show() -> None:
                self.put(found.choice)
                self.workspace.playback.seek(found.step)

            desk.ask("A match" if found.matches else "No match", found.text, {"Show it": show})

        def check(text: str) -> None:
            order = parse_order(world, text)
            desk.start(
                "Matching", lambda job: diagnose(world, [self.choice, *others], order), answer
            )

        text = "Type the states in the order in which your course expands them."
        desk.ask("Match my order", text, {"Match": check}, [Field("", placeholder="S A B G")])
