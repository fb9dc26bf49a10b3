"""What the bot asks a worker to do. The heavy imports are inside, for the gateway's sake."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import inf
from pathlib import Path
from typing import Any

from bot.charts.chart import Chart
from bot.cost import wording
from bot.cost.prices import Budget, boosters_for
from bot.cost.quote import Cut, Options, Quote
from data.account import Account
from data.arena import load_arena
from data.cards import CatalogDamaged, Catalogs, Game
from data.errors import UserError
from data.lists import Deck
from data.store.decks import deck_from_json


@dataclass(frozen=True, slots=True)
class Ranked:
    name: str
    quote: Quote | None
    problem: str = ""  # why there is no quote

    @property
    def order(self) -> tuple[int, float]:
        """Arena decks by boosters today, then decks with a paper price alone, then the rest."""
        if self.quote is None:
            return 2, 0
        if (today := self.quote.today) is None:
            return 1, self.quote.paper.usd
        return 0, inf if today.mean is None else today.mean


@dataclass(frozen=True, slots=True)
class Charted:
    quote: Quote
    chart: Chart | None
    budget: str = ""  # the chance of finishing on it, in words


def quote_with_chart(
    deck: Deck,
    catalogs: Catalogs,
    home: Path,
    options: Options,
    account: Account,
    budget: Budget | None = None,
) -> Charted:
    from bot.cost.pricing import price_deck

    return chart_quote(price_deck(deck, catalogs, load_arena(home), options, account), home, budget)


def chart_quote(quote: Quote, home: Path, budget: Budget | None) -> Charted:
    from bot.charts.cost import finish_chart

    if not (budget and quote.today):
        return Charted(quote, finish_chart(quote))
    affordable = boosters_for(budget, load_arena(home))
    said = wording.budget(budget, affordable, quote.today)
    return Charted(quote, finish_chart(quote, affordable), said)


def cuts_for(
    deck: Deck, catalogs: Catalogs, home: Path, options: Options, account: Account
) -> tuple[Cut, ...]:
    from bot.cost.cuts import find_cuts

    return find_cuts(deck, catalogs.need(Game.MAGIC), load_arena(home), options, account)


def quote_saved(
    bodies: Mapping[str, dict[str, Any]], catalogs: Catalogs, home: Path, account: Account
) -> Sequence[Ranked]:
    """Price saved decks by name. One that cannot be priced does not stop the others."""
    from bot.cost.pricing import price_deck

    arena = load_arena(home)
    ranked = []
    for name, body in bodies.items():
        try:
            deck = deck_from_json(body, catalogs.need(Game(body["game"])))
            ranked.append(Ranked(name, price_deck(deck, catalogs, arena, Options(), account)))
        except CatalogDamaged:
            raise
        except UserError as error:
            ranked.append(Ranked(name, None, error.message))
    return ranked
