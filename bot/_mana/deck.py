"""A deck as its mana sees it: a record for each card in the library, and the spells to cast."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from bot._mana.mulligans import Opening
from bot._mana.reading import cast_faces, read_mana
from bot._mana.reading.phrases import COLOUR_WORDS, type_words
from bot._mana.record import Hue, ManaAbility, ManaCard, ManaSource, Words, ordered
from bot.odds.costs import Cost, parse_cost
from bot.odds.limits import MAX_MANA_VALUE
from data.cards import COLORS, Card, Face
from data.errors import UserError
from data.lists import Board, Deck

_SHORTCUTS = (
    "delve", "convoke", "improvise", "affinity for", "emerge", "evoke", "suspend", "miracle",
    "this spell costs", "rather than pay this spell's", "without paying its mana cost if",
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Castable:
    """A card, or one half of it, to be cast on the turn that equals its mana value."""

    name: str
    cost: Cost
    copies: int
    words: Words
    weight: float  # in the deck's mean: its copies, shared among the card's faces
    shortcut: bool = False  # it is seldom paid for in full, as with delve
    spare: bool = False  # a card's other half, in a colour that the deck does not play

    @property
    def turn(self) -> int:
        return self.cost.value

    @property
    def usual_turn(self) -> int:
        """Roughly when its colours are first wanted."""
        return min(self.turn, 4) if self.shortcut else self.turn + 2 * ("X" in self.cost.text)


@dataclass(frozen=True, slots=True)
class Palette:
    """The colours that some lands take from the deck that they are in."""

    circled: str = COLORS
    commander: str = COLORS

    def fit(self, card: ManaCard) -> ManaCard:
        spell = card.spell
        if spell and spell.source:
            spell = replace(spell, source=self._fit(spell.source))
        elif not card.lands:
            return card
        return replace(card, lands=tuple(map(self._fit, card.lands)), spell=spell)

    def _fit(self, source: ManaSource) -> ManaSource:
        def narrowed(ability: ManaAbility) -> ManaAbility:
            colours = {Hue.CIRCLED: self.circled, Hue.COMMANDER: self.commander}.get(ability.hue)
            return ability if colours is None else replace(ability, mana=(colours,) * bool(colours))

        return replace(source, abilities=tuple(map(narrowed, source.abilities)))


@dataclass(frozen=True, slots=True)
class ManaDeck:
    # One for each card. A swap keeps every other card's place, so that shuffles stay comparable.
    library: tuple[ManaCard, ...]
    spells: tuple[Castable, ...]
    opening: Opening
    palette: Palette = Palette()
    commanders: tuple[ManaCard, ...] = ()

    @property
    def land_names(self) -> frozenset[str]:
        return mana_lands(self.library)

    @property
    def lands(self) -> int:
        names = self.land_names
        return sum(card.name in names for card in self.library)

    def swapped(self, out: Sequence[str], into: Sequence[ManaCard]) -> Self:
        library = list(self.library)
        for name, card in zip(out, into, strict=True):
            at = next(at for at, each in enumerate(library) if each.name == name)
            library[at] = self.palette.fit(card)
        return replace(self, library=tuple(library))

    def mean(self, chances: Sequence[float]) -> float:
        """Of a figure for each spell, by copies."""
        total = sum(spell.weight for spell in self.spells)
        pairs = zip(self.spells, chances, strict=True)
        return sum(spell.weight * chance for spell, chance in pairs) / total if total else 1.0


def mana_deck(deck: Deck, *, on_draw: bool = False, mulligans: bool = True) -> ManaDeck:
    """Unknown cards stay in the library, as spells that do nothing."""
    commanders = [card for card, _ in known(deck, Board.COMMANDER)]
    leaders = {face.name for card in commanders for face in cast_faces(card)}
    spells = tuple(
        replace(spell, words=spell.words | {"commander"}) if spell.name in leaders else spell
        for spell in castables(cast_cards(deck))
    )
    palette = palette_of(spells, commanders)
    records = {card.name: palette.fit(read_mana(card)) for card, _ in known(deck, Board.MAIN)}
    library = [
        records.get(name) or ManaCard(name)
        for name, copies in sorted(deck.counts(Board.MAIN).items())
        for _ in range(copies)
    ]
    led = is_commander(deck)
    opening = Opening(
        on_draw, mulligans, led, led and deck.size() > 90 and "brawl" not in deck.format
    )
    in_zone = tuple(palette.fit(read_mana(card)) for card in commanders)
    return ManaDeck(tuple(library), spells, opening, palette, in_zone)


def is_commander(deck: Deck) -> bool:
    """Whether it names a commander or such a format, or is a singleton deck of Commander's size."""
    if deck.size(Board.COMMANDER) or deck.format in ("commander", "brawl", "standardbrawl"):
        return True
    repeated = (copies > 1 and not card.is_basic for card, copies in known(deck, Board.MAIN))
    return deck.size() in (98, 99, 100) and not any(repeated)


def known(deck: Deck, *boards: Board) -> list[tuple[Card, int]]:
    cards = {entry.name: entry.card for entry in deck.board(*boards)}
    return [(card, n) for name, n in deck.counts(*boards).items() if (card := cards[name])]


def cast_cards(deck: Deck) -> list[tuple[Card, int]]:
    """The main deck, any commanders, and a companion."""
    cards = known(deck, Board.MAIN, Board.COMMANDER)
    names = {card.name for card, _ in cards}
    side = known(deck, Board.SIDE)
    return cards + [(c, 1) for c, _ in side if c.name == deck.companion and c.name not in names]


def castables(cards: Iterable[tuple[Card, int]]) -> tuple[Castable, ...]:
    """Each face that costs mana."""
    cards = list(cards)
    costs = [list(face_costs(card)) for card, _ in cards]
    played = {c for faces in costs if len(faces) == 1 for pip, _ in faces[0][1].pips for c in pip}
    for card, _ in cards:
        made = read_mana(card).colours if card.is_land else ""
        played.update(made if len(made) < len(COLORS) else "")
    spells = []
    for (card, copies), faces in zip(cards, costs, strict=True):
        fits = [all(not played.isdisjoint(pip) for pip, _ in cost.pips) for _, cost in faces]
        for (face, cost), fit in zip(faces, fits, strict=True):
            spare = any(fits) and not fit
            shortcut = not spare and any(phrase in face.text.lower() for phrase in _SHORTCUTS)
            weight = 0 if spare else copies / (sum(fits) or len(faces))
            spells.append(
                Castable(face.name, cost, copies, words_of(card, face), weight, shortcut, spare)
            )
    # A cost that is seldom the one paid says nothing of the mana, unless all are such.
    plain = [
        not (each.shortcut or "X" in each.cost.text or each.turn > MAX_MANA_VALUE)
        for each in spells
    ]
    return tuple(
        spell if counts or not any(plain) else replace(spell, weight=0)
        for spell, counts in zip(spells, plain, strict=True)
    )


def words_of(card: Card, face: Face) -> Words:
    """What "spend this mana only", or a discount, may ask of a spell."""
    words = {word for word, colour in COLOUR_WORDS.items() if colour in card.colors}
    words.add({0: "colorless", 1: "monocolored"}.get(len(card.colors), "multicolored"))
    words.update(keyword.lower() for keyword in card.keywords if keyword in ("Devoid", "Flash"))
    types = type_words(face)
    return types | words | ({"noncreature"} if "creature" not in types else set())


def palette_of(spells: Iterable[Castable], commanders: Sequence[Card] = ()) -> Palette:
    wanted: Counter[str] = Counter()
    for spell in spells:
        for colours, count in spell.cost.pips:
            wanted.update({colour: count * spell.copies for colour in colours if colour in COLORS})
    circled = ordered("".join(colour for colour, _ in wanted.most_common(2))) or COLORS[:2]
    identity = ordered("".join(card.identity for card in commanders)) if commanders else COLORS
    return Palette(circled, identity)


def mana_lands(cards: Iterable[ManaCard]) -> frozenset[str]:
    """The names of the lands that make mana, or find a land here that does."""
    lands = {card.name: card for card in cards if card.lands}.values()
    makers = [
        card
        for card in lands
        if any(ability.on_curve for land in card.lands for ability in land.abilities)
    ]
    finders = [card for card in lands if card.fetches and any(map(card.finds, makers))]
    return frozenset(card.name for card in makers + finders)


def face_costs(card: Card) -> Iterator[tuple[Face, Cost]]:
    for face in cast_faces(card):
        try:
            cost = parse_cost(face.mana_cost)
        except UserError:  # a joke card's symbol, which no land makes
            continue
        if cost.value:
            yield face, cost
