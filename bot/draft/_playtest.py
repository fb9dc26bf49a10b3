"""What becomes of a cube's cards and colours when bots draft it many times."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median

from bot.cube.model import Cube, Json
from bot.cube.shape import Section
from bot.draft._passing import Layout
from data.cards import Catalogs
from data.errors import UserError
from data.store._draft_records import Sightings

DRAFTS = 200
PLAN_CARDS = 6  # of an archetype's cards in one deck, for it to have come together
SELDOM = 0.05
_BOTS_SAY = 30  # the bots' taste in a card counts for as much as this many sightings by people


@dataclass(frozen=True, slots=True)
class CardTrial:
    name: str
    section: Section
    pick: float  # its mean place in a pack, from 1
    taken: float  # the share of its sightings, in packs of two or more, in which it was taken
    played: float  # the share of the pools that held it whose deck did


@dataclass(frozen=True, slots=True)
class PairTrial:
    colors: str
    share: float  # of the decks of two colours
    archetype: str  # empty if the pair's cards add up to none
    together: float  # the share of drafts in which a deck had that archetype


@dataclass(frozen=True, slots=True)
class Playtest:
    drafts: int
    layout: Layout
    pairs: tuple[PairTrial, ...]  # the most drafted first
    one_colour: float  # the share of all decks
    cards: tuple[CardTrial, ...]  # the last taken first
    unknown: tuple[str, ...]  # left out of the drafts
    rated: bool  # whether the bots had real cubes to go by

    @property
    def never_together(self) -> list[PairTrial]:
        return [pair for pair in self.pairs if pair.archetype and pair.together < SELDOM]

    @property
    def never_played(self) -> list[CardTrial]:
        return sorted((c for c in self.cards if c.played < SELDOM), key=lambda card: card.played)

    def least_wanted(self, people: Mapping[str, Sightings] | None = None) -> list[CardTrial]:
        """Every card, against the usual one of its section, since gold cards go late anywhere.

        The more often people have seen a card, the more their picks outweigh the bots'.
        """
        sections = defaultdict(list)
        for card in self.cards:
            sections[card.section].append(card.taken)
        usual = {part: max(median(rates), 0.01) for part, rates in sections.items()}

        def wanted(card: CardTrial) -> float:
            seen, taken = (people or {}).get(card.name, (0, 0))
            by_bots = card.taken * (0.5 + card.played)  # a pick that is then played says more
            return (taken + _BOTS_SAY * by_bots) / (seen + _BOTS_SAY) / usual[card.section]

        return sorted(self.cards, key=wanted)

    def peoples_favourites(self, people: Mapping[str, Sightings]) -> list[CardTrial]:
        """The cards that people have taken, those that they least often pass first."""
        taken = [card for card in self.cards if card.name in people and people[card.name].taken]
        return sorted(taken, key=lambda c: -people[c.name].taken / (people[c.name].seen + 2))


def playtest(
    catalogs: Catalogs,
    names: Sequence[str],
    drafts: int = DRAFTS,
    seed: int = 0,
    picks: Sequence[str] = (),
) -> Playtest:
    """`names` has each copy of each card. A built cube's `picks` help to tell its archetypes."""
    from bot.draft._bots.facts import scout_for
    from bot.draft._bots.trials import run_trials

    return run_trials(scout_for(catalogs), names, drafts, seed, picks)


def adds_and_cuts(
    catalogs: Catalogs, saved: Json, cuts: Sequence[str], model: str
) -> tuple[list[str], list[str]]:
    """Those of `cuts` that a saved cube still has, and as many of its best adds."""
    from bot.cube._curating.suggest import suggest

    cube = Cube.from_json(saved)
    present = [name for name in cuts if name in cube.names]
    if not present:
        raise UserError("Those cards have left the cube since. Run /cube playtest again.")
    return [add.name for add in suggest(catalogs.magic, cube, len(present), model).adds], present
