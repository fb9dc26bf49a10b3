"""Open packs until the deck can be crafted, for every trial at once."""

from collections.abc import Callable
from dataclasses import astuple, dataclass
from operator import add

import numpy as np

from bot.cost.buying import Bottleneck, Likeliest
from bot.cost.goal import Goal
from bot.cost.owning import PLAYSET
from bot.cost.players import Players
from bot.cost.tables import Array, Tables

# Trials run in batches, which keeps memory flat and time linear however many there are.
_BATCH = 2000


@dataclass(frozen=True, slots=True)
class Totals:
    """Sums over the trials that succeeded."""

    finished: Array  # trials, by the number of boosters that they bought
    opened: Array  # boosters, by the goal's packs
    crafted: Array  # copies, by the goal's wants
    saved: Array  # boosters that would not have been needed without each want
    goldens: int

    def __add__(self, other: "Totals") -> "Totals":
        return Totals(*map(add, astuple(self), astuple(other)))


def simulate(
    goal: Goal, trials: int, seed: int, on_trials: Callable[[int], None] | None = None
) -> Totals:
    tables = Tables(goal)
    buyer = Bottleneck(tables) if goal.rules.smart_buying else Likeliest(tables)
    batches = []
    for done in range(0, trials, _BATCH):
        count = min(_BATCH, trials - done)
        players = Players(tables, count, np.random.SeedSequence([seed, done]))
        batches.append(_play(players, buyer))
        if on_trials:
            on_trials(count)
    return sum(batches[1:], batches[0])


def _play(players: Players, buyer: Bottleneck | Likeliest) -> Totals:
    tables = players.tables
    most = tables.goal.rules.most_boosters
    packs = np.zeros(players.count, np.intp)
    choosing = np.ones(players.count, bool)
    # The packs bought until a rarity was short by at most n, as [n, rarity, player].
    waited = np.zeros((PLAYSET + 1, *players.short.shape), np.int16)
    margins = np.arange(PLAYSET + 1, dtype=np.int16)[:, None, None]
    while True:
        waiting = players.short > margins
        waited += waiting
        playing = waiting[0].any(0)
        if players.bought == most or not playing.any():
            break
        packs[~playing] = tables.idle
        if (who := (choosing & playing).nonzero()[0]).size:
            packs[who] = buyer.choose(players, who)
        choosing = buyer.unsettled(players, *players.open(packs))

    won = ~playing
    waited = waited[:, :, won]
    return Totals(
        finished=np.bincount(waited[0].max(0), minlength=most + 1),
        opened=players.opened[won, :-1].sum(0),
        crafted=players.missing[won, 1:].sum(0),
        saved=_saved(tables, waited, players.found_at[won]),
        goldens=int(players.goldens[won].sum()),
    )


def _saved(tables: Tables, waited: Array, found_at: Array) -> Array:
    """How much sooner the same packs would have finished the deck without each card."""
    bought = waited[0].max(0).sum()
    others = [np.delete(waited[0], rarity, 0).max(0) for rarity in range(waited.shape[1])]
    saved = []
    for card, want in enumerate(tables.goal.wants, 1):
        wait = waited[0, want.rarity]
        for copies in range(1, want.copies + 1):
            # Short by no more than this card's missing copies is not short without it.
            then = waited[copies, want.rarity]
            wait = np.where(found_at[:, card, copies - 1] > then, then, wait)
        saved.append(bought - np.maximum(wait, others[want.rarity]).sum())
    return np.array(saved, np.int64)
