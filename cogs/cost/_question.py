"""What a user asked the price of."""

from dataclasses import dataclass, field

from bot.cost._free_play import Habits
from bot.cost.prices import Budget
from bot.cost.quote import Options
from cogs.common import Given
from data.lists import Deck


@dataclass(frozen=True, slots=True)
class Question:
    given: Given
    options: Options = field(default_factory=Options)
    have: Given | None = None  # a saved deck whose cards are owned
    budget: Budget | None = None
    habits: Habits = field(default_factory=Habits)
    more: tuple[Given, ...] = ()  # to price together with it
    on_arena: bool = False  # even for a format that Arena lacks

    def named_decks(self) -> tuple[tuple[str, Deck], ...]:
        return tuple((name_of(given), given.deck) for given in (self.given, *self.more))


def name_of(given: Given) -> str:
    return given.saved.name if given.saved else given.deck.title
