"""Boosters in gems, gold and dollars, and the other way round."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import lru_cache
from math import gcd

from data.arena import Arena, Booster, PackRules
from data.errors import UserError

Bundles = tuple[tuple[int, float], ...]

_BUDGET = re.compile(
    r"(?P<sign>\$)? ?(?P<amount>(?:[0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,9})(?:\.[0-9]{1,2})?)"
    r"(?P<thousands>k)? ?(?P<unit>[a-z$]*)"
)
_UNITS = {
    "packs": ("pack", "packs", "booster", "boosters", ""),
    "gems": ("gem", "gems"),
    "gold": ("gold",),
    "dollars": ("dollar", "dollars", "usd", "$"),
}


@dataclass(frozen=True, slots=True)
class Price:
    gems: int
    gold: int
    usd: float  # of the gem bundles; gold cannot be bought


@dataclass(frozen=True, slots=True)
class Budget:
    amount: float
    unit: str  # packs, gems, gold or dollars


def price_of(boosters: int, booster: Booster, rules: PackRules) -> Price:
    for_gold = boosters % booster.gems_buy
    gems = (boosters - for_gold) * booster.gems
    cents = _cheapest if rules.cheapest_bundles else _largest_first
    return Price(gems, for_gold * booster.gold, cents(gems, rules.bundles) / 100)


def _largest_first(gems: int, bundles: Bundles) -> int:
    """The article's rule: as many of each bundle as fit, then the smallest for what is left."""
    cents = 0
    for size, usd in sorted(bundles, reverse=True):
        count, gems = divmod(gems, size)
        cents += count * round(usd * 100)
    return cents + (round(min(bundles)[1] * 100) if gems else 0)


@lru_cache(maxsize=1024)
def _cheapest(gems: int, bundles: Bundles) -> int:
    """The least that buys at least this many gems."""
    unit = gcd(*(size for size, _ in bundles))
    offers = [(size // unit, round(usd * 100)) for size, usd in bundles]
    least = [0]
    for units in range(1, -(-gems // unit) + 1):
        least.append(min([cents + least[max(units - size, 0)] for size, cents in offers]))
    return least[-1]


def parse_budget(text: str) -> Budget:
    match = _BUDGET.fullmatch(" ".join(text.lower().split()))
    if match:
        word = match["unit"] or match["sign"] or ""
        unit = next((unit for unit, words in _UNITS.items() if word in words), None)
        amount = round(
            float(match["amount"].replace(",", "")) * (1000 if match["thousands"] else 1), 2
        )
        if unit == "dollars" or (unit and not match["sign"] and amount.is_integer()):
            return Budget(amount, unit)
    raise UserError(
        "Write a budget in packs, gems, gold or US dollars, like: 60 packs, 9200 gems or $50"
    )


def boosters_for(budget: Budget, arena: Arena) -> int:
    """How many boosters a budget buys today, up to the most that a trial may open."""
    booster, most = arena.booster, arena.today.most_boosters
    if budget.unit == "dollars":
        lots = range(0, most + booster.gems_buy, booster.gems_buy)

        def usd(boosters: int) -> float:
            return price_of(boosters, booster, arena.today).usd

        bought = lots[bisect_right(lots, budget.amount, key=usd) - 1]
    elif budget.unit == "gems":
        bought = int(budget.amount) // (booster.gems * booster.gems_buy) * booster.gems_buy
    else:
        bought = int(budget.amount) // (booster.gold if budget.unit == "gold" else 1)
    return min(bought, most)
