"""The jobs behind the cube commands. They import the heavy parts only when a worker runs them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from typing import Any, cast

from bot.charts.chart import Chart
from bot.cube import edits
from bot.cube._curating.findings import Overview, overview
from bot.cube.lists import write_cube
from bot.cube.model import CLASSIC, MAX_SIZE, MIN_SIZE, Analysis, Cube, CubeSettings, Replacement
from bot.cube.restrictions import never_drafted, refusal
from bot.cube.shape import Shape, shape_of
from bot.cube.templates import find_template, has_template, template_shape
from data.cards import Catalog, Catalogs
from data.errors import UserError
from data.lists import Format, find_card

Subject = Cube | Sequence[str]  # a cube with its own themes, or just card names


@dataclass(frozen=True, slots=True)
class CubeReport:
    cube: Cube
    template: str  # its name, for people
    chart: Chart
    listed: str  # the cards as plain text
    overview: Overview | None = None


@dataclass(frozen=True, slots=True)
class Study:
    """A list of cards beside a template."""

    template: str
    shape: Shape
    wanted: Shape
    analysis: Analysis
    charts: tuple[Chart, ...] = ()


def report(catalogs: Catalogs, cube: Cube) -> CubeReport:
    catalog = catalogs.magic
    settings = _comparable(catalog, cube.settings)
    template = template_name(catalog, settings)
    chart = _answers().chart_shape(cube.shape(catalog), template_shape(catalog, settings), template)
    listed = write_cube(cube, Format.TEXT, catalog)
    return CubeReport(cube, template, chart, listed, overview(catalog, cube, template))


def build_cube(
    catalogs: Catalogs,
    picks: Sequence[str],
    settings: CubeSettings,
    cuts: Sequence[str],
    model: str,
) -> CubeReport:
    from bot.cube.builder import build

    return report(catalogs, build(catalogs.magic, picks, settings, cuts, model))


def rebuild_cube(
    catalogs: Catalogs, cube: Cube, settings: CubeSettings, model: str, fresh: bool = False
) -> CubeReport:
    """Fill again around the picks, changing only what must change unless `fresh`."""
    from bot.cube._building.rebuilding import rebuild

    if not has_template(catalogs.magic, settings):
        raise UserError(
            f"This cube's template ({settings.template}) is not in the card catalog. "
            "Rebuild it with another template, such as classic."
        )
    return report(catalogs, rebuild(catalogs.magic, cube, settings, model, fresh))


def import_cube(catalogs: Catalogs, names: Sequence[str], settings: CubeSettings) -> CubeReport:
    from bot.cube.analysis import adopt

    settings = replace(settings, size=_nearest_size(len(names)))
    return report(catalogs, adopt(catalogs.magic, names, settings))


def study(
    catalogs: Catalogs,
    subject: Subject,
    settings: CubeSettings,
    model: str,
    charts: bool = True,
) -> Study:
    from bot.cube.analysis import analyze

    catalog = catalogs.magic
    if isinstance(subject, Cube):
        names, themes = subject.names, {card.name: card.theme for card in subject.cards}
        shape = subject.shape(catalog)
    else:
        names, themes = tuple(subject), None
        shape = shape_of(filter(None, map(catalog.find, names)))
    if not shape.size:
        raise UserError("None of those cards is in the catalog, so there is nothing to analyse.")
    settings = _comparable(catalog, settings)
    wanted = template_shape(catalog, replace(settings, size=_nearest_size(shape.size)))
    analysis = analyze(catalog, names, settings.themes, settings.seed, themes, model)
    found = Study(template_name(catalog, settings), shape, wanted, analysis)
    return cast(Study, _answers().chart_study(found)) if charts else found


def offer_swaps(catalogs: Catalogs, cube: Cube, name: str, model: str) -> tuple[Replacement, ...]:
    from bot.cube.advice import replacements

    return replacements(catalogs.magic, cube, name, 6, model)


def add_cards(
    catalogs: Catalogs, cube: Cube, typed: Sequence[str], keep_size: bool, model: str
) -> tuple[Cube, list[str]]:
    """The cube with the cards in it as picks, and remarks. One that was filler stays put."""
    from bot.cube.advice import pair_cuts

    catalog, remarks = catalogs.magic, []
    cards = list(dict.fromkeys(find_card(name, catalog) for name in typed))
    present = {each.card(catalog): each for each in cube.cards}
    for card in cards:
        held = present.get(card)
        if (
            reason := "in the cube already"
            if held and held.name in cube.picks
            else never_drafted(card)
        ):
            raise UserError(f"{card.name} is {reason}. Nothing was added.")
        if held:
            cube = edits.changed(cube, [held], [held])
            remarks.append(f"{card.name} was filler. It is now a pick, so rebuilds keep it.")
    pairs = pair_cuts(catalog, cube, [card.name for card in cards], model=model)
    cuts = [cut for _, cut in pairs if cut and keep_size]
    after = edits.changed(cube, [add for add, _ in pairs], cuts)
    limits = after.settings.restrictions
    unbanned = [name for name in cube.settings.restrictions.banned if name not in limits.banned]
    remarks += [f"{name} is no longer banned." for name in unbanned]
    remarks += [f"{card.name} is {why}." for card in cards if (why := refusal(card, limits))]
    price, budget = sum(card.usd or 0 for card in after.known_cards(catalog)), after.settings.budget
    if budget is not None and price > budget:
        remarks.append(
            f"The cube now costs ${price:,.2f}, over its budget. /cube rebuild mends that."
        )
    return after, remarks


def cut_cards(catalogs: Catalogs, cube: Cube, typed: Sequence[str]) -> Cube:
    for name in typed:
        cube = edits.changed(cube, cuts=[edits.card_in(cube, name, catalogs.magic)])
    return cube


def real_set(catalog: Catalog, text: str) -> tuple[str, tuple[str, ...]]:
    """A set's name, and the cards in its boosters."""
    found = catalog.sets.get(find_template(catalog, text))
    if found is None:
        raise UserError("Classic is a shape with no cards of its own. Name a real set.")
    return found.name, tuple(card.name for card, _ in catalog.set_cards(found.code))


def template_name(catalog: Catalog, settings: CubeSettings) -> str:
    if settings.template == CLASSIC:
        return "a classic cube"
    found = None if settings.template_cards else catalog.find_set(settings.template)
    return found.name if found else settings.template


def _answers() -> Any:
    """Charts import the engines, so the engines reach them only by name."""
    return import_module("bot._answers.cube")


def _comparable(catalog: Catalog, settings: CubeSettings) -> CubeSettings:
    """A saved cube can outlive its template, and is then shown beside the classic shape."""
    if has_template(catalog, settings):
        return settings
    return replace(settings, template=CLASSIC, template_cards=())


def _nearest_size(cards: int) -> int:
    return max(MIN_SIZE, min(cards, MAX_SIZE))
