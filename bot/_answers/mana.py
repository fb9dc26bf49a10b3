"""The jobs behind `/mana` and `/lands`. What is heavy is imported only in the worker."""

from bot._mana.asking import cost_of
from bot._mana.mending.wishes import LandWishes
from bot._mana.results import BuiltLands, ManaAdvice, ManaReport
from bot.charts.chart import Chart
from bot.odds.mana import CostSources, check_cost, cost_sources
from data.cards import Catalogs
from data.lists import Deck


def card_sources(
    name: str, size: int | None, lands: int | None, catalogs: Catalogs
) -> tuple[str, CostSources]:
    found, cost = cost_of(name, catalogs.magic)
    return found, cost_sources(*check_cost(cost, size, lands))


def advice(deck: Deck, catalogs: Catalogs, on_draw: bool, mulligans: bool) -> ManaAdvice:
    from bot._mana.mending.advice import advise

    return advise(deck, catalogs.magic, on_draw, mulligans)


def lands(deck: Deck, catalogs: Catalogs, wishes: LandWishes) -> BuiltLands:
    from bot._mana.mending.building import build_lands

    return build_lands(deck, catalogs.magic, wishes)


def chart(report: ManaReport) -> Chart:
    from bot.charts._mana import draw_drops

    return draw_drops(report)
