"""What the bot asks a worker to do. The heavy imports are inside, for the gateway's sake."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bot.cost.prices import Budget
from bot.cost.quote import Cut, Options, Quote
from data.account import Account
from data.arena import Arena, load_arena
from data.cards import CatalogDamaged, Catalogs, Game
from data.errors import UserError
from data.lists import Deck
from data.store.decks import deck_from_json

if TYPE_CHECKING:
    from bot.charts.chart import Chart


@dataclass(frozen=True, slots=True)
class Charted:
    quote: Quote
    chart: "Chart | None"
    budget: str = ""  # the chance of finishing on it, in words


@dataclass(frozen=True, slots=True)
class Ranked:
    name: str
    quote: Quote | None
    problem: str = ""  # why there is no quote

    @property
    def order(self) -> tuple[int, float]:
        """Arena decks by boosters, paper decks by price, then those that are mostly unpriced."""
        quote = self.quote
        if quote is None:
            return 4, 0
        if quote.today and not quote.paper_format:
            tier, price = 0, inf if quote.today.mean is None else quote.today.mean
        else:
            tier, price = 1, quote.paper.to_buy
            if not quote.paper.buy:
                return tier, price
        # The less of a deck has a price, the less its total says.
        return (tier, price) if quote.priced_share >= 0.5 else (2 + (not quote.priced_share), price)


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
    # By name, since an engine does not depend on the charts.
    drawn: Charted = import_module("bot._answers.cost").chart_quote(quote, home, budget)
    return drawn


def cuts_for(
    deck: Deck, catalogs: Catalogs, home: Path, options: Options, account: Account
) -> tuple[Cut, ...]:
    from bot.cost.cuts import find_cuts

    return find_cuts(deck, catalogs.need(Game.MAGIC), load_arena(home), options, account)


def quote_saved(
    bodies: Mapping[str, dict[str, Any]],
    catalogs: Catalogs,
    home: Path,
    account: Account,
    game: Game = Game.MAGIC,
) -> Sequence[Ranked]:
    """Price saved decks by name. One that cannot be priced does not stop the others.

    `game` is the one whose cards the account holds.
    """
    arena = load_arena(home)
    return [_rank(name, body, catalogs, arena, account, game) for name, body in bodies.items()]


def _rank(
    name: str,
    deck: Deck | dict[str, Any],
    catalogs: Catalogs,
    arena: Arena,
    account: Account,
    game: Game,
) -> Ranked:
    from bot.cost.pricing import price_deck

    try:
        if isinstance(deck, dict):
            deck = deck_from_json(deck, catalogs.need(Game(deck["game"])))
        own = account if deck.game is game else replace(account, beyond={})
        return Ranked(
            name, price_deck(deck, catalogs, arena, Options(), own, always_boosters=False)
        )
    except CatalogDamaged:
        raise
    except UserError as error:
        return Ranked(name, None, error.message)
