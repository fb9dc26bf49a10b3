"""What one card does for mana. `reading.read_mana` makes the record, once for each card."""

from dataclasses import dataclass
from enum import StrEnum

from bot.odds.costs import Cost
from data.cards import COLORS

BASIC_TYPES = dict(zip(("plains", "island", "swamp", "mountain", "forest"), COLORS, strict=True))
MANA_KINDS = COLORS + "CS"  # the colours, colourless, and snow

Words = frozenset[str]  # of a type line, in lower case
# Any one of these, each of which needs all of its words: a Dragon creature, or an Omen.
Kinds = tuple[Words, ...]


def matches(kinds: Kinds, words: Words) -> bool:
    return any(kind <= words for kind in kinds)


def ordered(colours: str) -> str:
    return "".join(colour for colour in MANA_KINDS if colour in colours)


class Counted(StrEnum):
    IN_PLAY = "in play"
    IN_HAND = "in hand"
    TURN = "turn"
    OPPONENTS = "opponents"


@dataclass(frozen=True, slots=True)
class Condition:
    """So many cards of some kinds; or the number of the turn, or of opponents."""

    kinds: Kinds = ()
    least: int = 1
    most: int = 99
    counted: Counted = Counted.IN_PLAY


class Hue(StrEnum):
    """What narrows an ability's colours, which are then given at their widest."""

    PRINTED = "printed"
    CHOSEN = "chosen"  # as it enters
    CIRCLED = "circled"  # two, as the deck is built
    COMMANDER = "commander"
    REFLECTED = "reflected"  # what your other lands make


@dataclass(frozen=True, slots=True)
class ManaAbility:
    # For each mana, the colours that it may be. "" pays only generic costs, as a discount does.
    mana: tuple[str, ...]
    hue: Hue = Hue.PRINTED
    fee: int = 0  # mana that goes in
    fee_colours: str = ""  # a filter land's
    needs: tuple[Condition, ...] = ()
    only_for: Kinds | None = None  # the spells that it may pay for
    life: int = 0
    once: bool = False  # it uses something up, as a Treasure does

    @property
    def on_curve(self) -> bool:
        """Whether it adds mana. One that only converts it sets the player a turn back."""
        return len(self.mana) > self.fee


@dataclass(frozen=True, slots=True)
class LandSearch:
    kinds: Kinds
    to_play: int = 1
    to_hand: int = 0
    tapped: bool = False
    untapped_if: Condition | None = None  # Fabled Passage


@dataclass(frozen=True, slots=True)
class ManaSource:
    """A land, or what a spell leaves in play."""

    words: Words
    abilities: tuple[ManaAbility, ...] = ()
    tapped: bool = False  # or summoning sick: no mana on the turn it enters
    untapped_if: Condition | None = None  # counted without it
    life: int = 0  # paid to have it untapped, or to fetch
    fetches: LandSearch | None = None
    other_lands: int = 0  # that must be in play first
    returns: int = 0  # lands, to the hand
    sacrifices: int = 0
    scry: int = 0
    grants: ManaAbility | None = None  # to all your lands
    takes_type: bool = False  # the basic land type of its chosen colour

    @property
    def colours(self) -> str:
        """What it can make for any spell with no loss of mana, snow aside."""
        free = (a for a in self.abilities if a.on_curve and a.only_for is None)
        return ordered("".join("".join(ability.mana) for ability in free))


@dataclass(frozen=True, slots=True)
class Digging:
    """Choosing one of the top three is the same as scry 2 and then a draw."""

    scry: int = 0
    draw: int = 0
    scry_after: int = 0
    put_back: int = 0


@dataclass(frozen=True, slots=True)
class ManaSpell:
    """A dork, a rock, a ritual, a land search or a cantrip; or cycling."""

    cost: Cost
    words: Words
    source: ManaSource | None = None
    burst: tuple[str, ...] = ()  # mana for this turn only
    search: LandSearch | None = None
    digging: Digging | None = None
    land_drops: int = 0  # more, this turn
    lasting_drops: int = 0  # more, every turn

    @property
    def ramps(self) -> bool:
        searches = self.search and self.search.to_play
        return bool(self.source or self.burst or searches or self.land_drops)


@dataclass(frozen=True, slots=True)
class ManaCard:
    name: str  # the front's
    lands: tuple[ManaSource, ...] = ()  # each face that can be played as a land
    spell: ManaSpell | None = None
    is_land: bool = False  # in the library too, where a spell with a land on its back is not
    utility: bool = False  # a land that does more than make mana
    cycle: str = ""  # of lands, one of `cycles.CYCLES`
    doubt: str = ""  # what was not understood, and how it is counted instead

    @property
    def colours(self) -> str:
        """What it makes by itself, with C for colourless. A fetch land makes none: see `finds`."""
        sources = self.lands or ((self.spell.source,) if self.spell and self.spell.source else ())
        return ordered("".join(source.colours for source in sources))

    @property
    def always_tapped(self) -> bool:
        return bool(self.lands) and all(
            (land.tapped and not land.untapped_if)
            or (land.fetches and land.fetches.tapped and not land.fetches.untapped_if)
            for land in self.lands
        )

    @property
    def fetches(self) -> LandSearch | None:
        return self.lands[0].fetches if self.lands else None

    @property
    def is_mana(self) -> bool:
        """Whether it is a land, or makes, finds or saves mana. A plain cantrip is none of these."""
        spell = self.spell
        return bool(self.lands or self.doubt or (spell and (spell.ramps or spell.search)))

    def found_by(self, search: LandSearch) -> bool:
        return self.is_land and matches(search.kinds, self.lands[0].words)

    def finds(self, other: "ManaCard") -> bool:
        """Whether this is a fetch land that can find the other."""
        return bool(self.fetches and other.found_by(self.fetches))
