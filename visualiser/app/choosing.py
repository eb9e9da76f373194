"""The controls that choose algorithms and their options. They follow from the catalogue."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, cast

from visualiser.app.desk import parse_number
from visualiser.app.tabs import Tabs
from visualiser.runs.run import Choice
from visualiser.runs.scene import MOST_SEARCHES
from visualiser.search.catalogue import ALGORITHMS, CATALOGUE, VARIANTS, Algorithm, variant_name
from visualiser.search.options import SETTINGS, Options, Setting
from visualiser.search.problem import InputError
from visualiser.studies.expectation import Diagnosis, diagnose, parse_order
from visualiser.studies.words import figure
from visualiser.ui.controls import Control
from visualiser.ui.field import Field

BUTTONS = 5
WEIGHTS = 1, 1.5, 2, 5


def algorithms_for(tabs: Tabs) -> list[Algorithm]:
    is_game = not tabs.workspace.world.lacks("game")
    return [each for each in (*CATALOGUE, *tabs.programs) if (each.needs == "game") == is_game]


class Choosing:
    """In a comparison, an algorithm's button adds its pane or takes it away."""

    def __init__(self, tabs: Tabs) -> None:
        self.tabs, self.desk, self.workspace = tabs, tabs.desk, tabs.workspace
        self.scene, self.choices = self.workspace.scene, self.workspace.scene.choices

    def controls(self) -> Iterator[Control]:
        world, desk, algorithms = self.scene.world, self.desk, algorithms_for(self.tabs)
        shown = {choice.algorithm.name for choice in self.choices if not self.workspace.aside}
        for number, algorithm in enumerate(algorithms, 1):
            on = algorithm.name in shown
            yield Control(
                algorithm.title,
                partial(self.toggle if self.choices[1:] else self.switch_to, algorithm),
                (str(number % 10),) * (number <= 10),
                f"Takes {algorithm.takes.format(state=world.noun)}.",
                place="toolbar" if number <= BUTTONS or on or algorithm.files else "",
                menu="algorithms",
                on=on,
                blocked=Choice(algorithm).obstacle(world) or "",
                topic="Algorithm",
            )
        if len(algorithms) > BUTTONS:
            yield desk.opener("More", "algorithms", "A", "toolbar", "All the algorithms.")
        tip = "The conventions, the estimate and the limits."
        yield desk.opener("Options", "options", "O", "toolbar", tip, chips=True)
        tip = "Show two to four searches side by side."
        yield Control(
            "Compare",
            self.toggle_comparing,
            ("C",),
            tip,
            "modes",
            "view/Teaching",
            bool(self.choices[1:]),
        )
        for place in range(len(self.choices)) if self.choices[1:] else ():
            name, tip = f"pane {place}", "This pane's algorithm and options."
            yield replace(
                desk.opener("Change", name, f"Ctrl+{place + 1}", name, tip, chips=True),
                topic="A pane's menu",
            )

    def menu_controls(self) -> Iterator[Control]:
        """Those of the Options menu, which go to every search that they fit, or of a pane's."""
        name = self.desk.menu.name if self.desk.menu else ""
        if name == "options":
            yield from Settings(self.tabs, range(len(self.choices)), name).controls()
        for place, choice in enumerate(self.choices):
            if name == f"pane {place}" and self.choices[1:]:
                before, after = self.choices[:place], self.choices[place + 1 :]
                chip = partial(Control, menu=f"{name}/Algorithm")
                for algorithm in algorithms_for(self.tabs):
                    swap = partial(self.show, [*before, self.scene.choice_of(algorithm), *after])
                    blocked = Choice(algorithm).obstacle(self.scene.world) or ""
                    yield chip(
                        algorithm.title, swap, on=algorithm is choice.algorithm, blocked=blocked
                    )
                yield from Settings(self.tabs, [place], name).controls()
                chip = partial(Control, menu=f"{name}/Pane")
                yield chip("Duplicate", partial(self.show, [*before, choice, choice, *after]))
                yield chip("Remove", partial(self.show, [*before, *after]))

    def show(self, choices: Sequence[Choice]) -> None:
        if len(choices) > MOST_SEARCHES:
            raise InputError(f"there is room for {MOST_SEARCHES} searches: take one away first")
        if len(choices) < len(self.choices):
            self.desk.menu = None
        self.workspace.choose(choices)

    def switch_to(self, algorithm: Algorithm) -> None:
        self.show([self.scene.choice_of(algorithm)])

    def toggle(self, algorithm: Algorithm) -> None:
        others = [each for each in self.choices if each.algorithm.name != algorithm.name]
        absent = len(others) == len(self.choices)
        self.show(
            [*others, self.scene.choice_of(algorithm)] if absent else others or self.choices[:1]
        )

    def toggle_comparing(self) -> None:
        """Each way, it goes back to what was last on show."""
        display, world = self.tabs.display, self.scene.world
        other, display.set_aside = display.set_aside, self.choices
        fitting = (
            other
            and bool(other[1:]) != bool(self.choices[1:])
            and not any(each.obstacle(world) for each in other)
        )
        usual = [self.scene.choice_of(ALGORITHMS[name]) for name in world.usual_comparison]
        if self.choices[0].algorithm.files:
            usual = [self.choices[0], usual[-1]]
        self.show(other if fitting else self.choices[:1] if self.choices[1:] else usual)


class Settings:
    """The options of some of the searches on show."""

    def __init__(self, tabs: Tabs, places: Sequence[int], menu: str) -> None:
        self.tabs, self.desk, self.workspace = tabs, tabs.desk, tabs.workspace
        self.world, self.places, self.menu = tabs.workspace.world, places, menu
        self.own = [self.workspace.scene.choices[place] for place in places]

    def controls(self) -> Iterator[Control]:
        world, first = self.world, self.own[0]
        for name, options in (
            VARIANTS.get(first.algorithm.name, {}).items() if not self.own[1:] else ()
        ):
            on = name == variant_name(first.algorithm, first.settled(world))
            yield Control(
                name, partial(self.set, **options.chosen), menu=f"{self.menu}/Known as", on=on
            )
        offered = (
            frozenset().union(*(each.options for each in algorithms_for(self.tabs)))
            - world.idle_options
        )
        for name, setting in SETTINGS.items():
            values = {
                getattr(each.settled(world), name)
                for each in self.own
                if name in each.options_taken(world)
            }
            who = "None of these has a" if self.own[1:] else f"{first.algorithm.title} has no"
            if name in offered and (values or self.menu == "options"):
                now = next(iter(values)) if len(values) == 1 else None
                yield from self._setting(
                    name, setting, now, "" if values else f"{who} use for this option"
                )
        chip = partial(Control, menu=f"{self.menu}/Limits")
        untouched = (
            "" if any(each.options.chosen for each in self.own) else "The defaults are in force"
        )
        yield chip(
            "Reset to defaults", partial(self.set, **dict.fromkeys(SETTINGS)), blocked=untouched
        )
        if "seen" in offered and self.menu == "options":
            tip = "Type an order of expansion, and learn which conventions produce it."
            yield chip("Match my order…", self.ask_order, tip=tip)

    def _setting(self, name: str, setting: Setting, now: Any, blocked: str) -> Iterator[Control]:
        section = f"{self.menu}/{'Limits' if setting.shared else setting.title}"
        chip = partial(Control, menu=section, tip=setting.meaning, blocked=blocked)
        if setting.kind is bool:
            yield chip(
                setting.title, partial(self.set, **{name: None if now else True}), on=bool(now)
            )
        elif setting.kind is int:
            label = f"{setting.title}{'' if now is None else f' {now:,}'}…"
            yield chip(label, partial(self.ask, name, now), on=now is not None)
        elif setting.kind is float:
            for weight in WEIGHTS:
                yield chip(figure(weight), partial(self.set, **{name: weight}), on=now == weight)
            odd = now is not None and now not in WEIGHTS
            yield chip(f"{now:g}…" if odd else "other…", partial(self.ask, name, now), on=odd)
        else:
            estimates = {
                each: f"Estimate by {self.world.heuristic_title(each)}."
                for each in self.world.heuristics
            }
            for value, meaning in (setting.choices or estimates).items():
                why = blocked or self.world.misfit(Options(**{name: cast(Any, value)})) or ""
                yield chip(
                    value,
                    partial(self.set, **{name: value}),
                    tip=meaning,
                    on=now == value,
                    blocked=why,
                )

    def set(self, **changes: Any) -> None:
        choices = list(self.workspace.scene.choices)
        for place in self.places:
            changed = replace(choices[place], options=replace(choices[place].options, **changes))
            choices[place] = replace(
                changed, options=changed.options.only(changed.options_taken(self.world))
            )
        self.workspace.choose(choices)

    def ask(self, name: str, now: float | None) -> None:
        setting = SETTINGS[name]

        def apply(text: str) -> None:
            self.set(**{name: parse_number(text, setting.kind, f"the {setting.title.lower()}")})

        field = Field("", "" if now is None else str(now))
        self.desk.ask(
            setting.title, f"{setting.meaning} Empty is the default.", {"Apply": apply}, [field]
        )

    def ask_order(self) -> None:
        world, desk, first = self.world, self.desk, self.own[0]
        bases = [first, *(Choice(each) for each in CATALOGUE if each is not first.algorithm)]

        def answer(found: Diagnosis) -> None:
            def show() -> None:
                self.workspace.choose([found.choice])
                self.workspace.playback.seek(found.step)

            desk.ask("A match" if found.matches else "No match", found.text, {"Show it": show})

        def check(text: str) -> None:
            order = parse_order(world, text)
            desk.start("Matching", lambda job: diagnose(world, bases, order), answer)

        text = "Type the states in the order in which your course expands them."
        desk.ask("Match my order", text, {"Match": check}, [Field("", placeholder="S A B G")])
