"""Which colours a deck's lands make, read from their rules text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from data.cards import COLORS, Card, Face

_ALL = COLORS + "C"
_BASIC_TYPES = dict(zip(("Plains", "Island", "Swamp", "Mountain", "Forest"), COLORS, strict=True))
_ADDS = re.compile(
    r"(?:^|\. )\(?(?P<cost>[^:.\"]*): (?:[^.]*\. )??Add (?P<what>[^.]*)\.?(?P<rest>.*)"
)
_SEARCHES = re.compile(r"[Ss]earch your library for (?P<what>[^,.]*(?:, [A-Z][^,.]*|, or [^,.]*)*)")
_COSTS_MANA = re.compile(r"\{[^TQE]")
_SPEND_ONLY = re.compile(r"Spend this mana only (?P<on>[^.]*)")
_CHOSEN = re.compile(r"chosen color|choose a basic land type", re.IGNORECASE)
_SPELL_TYPES = re.compile(
    r"creature|artifact|instant|sorcery|planeswalker|enchantment|legendary|multicolored|colorless"
)


@dataclass(frozen=True, slots=True)
class Land:
    name: str
    copies: int
    colours: str  # for any spell
    # Colours for some spells only, with words of which the spell's description must hold one.
    limited: tuple[tuple[str, frozenset[str]], ...] = ()

    @property
    def colours_at_best(self) -> str:
        return _ordered(self.colours + "".join(colours for colours, _ in self.limited))

    def colours_for(self, words: frozenset[str]) -> str:
        extra = (colours for colours, needs in self.limited if needs & words)
        return _ordered(self.colours + "".join(extra))


def land_faces(card: Card) -> list[Face]:
    """The faces that can be played as a land from the hand."""
    faces = card.faces or (Face(card.name, card.mana_cost, card.type_line, card.text),)
    playable = faces if card.layout == "modal_dfc" else faces[:1]
    return [face for face in playable if "Land" in face.type_line.split("—")[0].split()]


def read_lands(cards: Sequence[tuple[Card, int]]) -> list[Land]:
    """The lands among a main deck's cards. A fetch land makes what it can find in this deck."""
    lands = [(card, copies, faces) for card, copies in cards if (faces := land_faces(card))]
    findable = [card for card, _, _ in lands if card.is_land]
    found = []
    for card, copies, faces in lands:
        made = [pair for face in faces for pair in _makes(face)]
        colours = "".join(colours for colours, needs in made if needs is None)
        for face in faces:
            colours += "".join(_fetches(face, findable))
        limited = tuple((colours, needs) for colours, needs in made if needs)
        found.append(Land(card.front_name, copies, _ordered(colours), limited))
    return found


def spell_words(type_line: str, colours: str) -> frozenset[str]:
    """What a land's "spend this mana only" may ask of a spell."""
    shade = {0: ["colorless"], 1: []}.get(len(colours), ["multicolored"])
    return frozenset(type_line.lower().split() + shade)


def _makes(face: Face) -> Iterator[tuple[str, frozenset[str] | None]]:
    yield "".join(colour for kind, colour in _BASIC_TYPES.items() if kind in face.type_line), None
    if every := re.search(r"Each land is an? (\w+)", face.text):
        yield _BASIC_TYPES.get(every[1], ""), None
    if _CHOSEN.search(face.text) and "Add" not in face.text:
        yield COLORS, None
    for line in face.text.splitlines():
        if gained := re.search(r'(?:gains|^Lands you control have) "(\{T\}: Add [^"]*)"', line):
            line = gained[1]
        if not (adds := _ADDS.search(line)):
            continue
        what, cost = adds["what"], adds["cost"]
        symbols = "".join(re.findall(r"\{([WUBRGC])\}", what))
        symbols += "".join(re.findall(r"add \{([WUBRG])\} instead", adds["rest"]))
        if re.search(r" X |Tap an untapped|Sacrifice a creature", cost):
            continue
        # A filter land gives back more than it takes. One that only converts sets a turn back.
        if _COSTS_MANA.search(cost) and not (cost.count("{") == 2 and "}{" in what):
            continue
        if re.search(r"any (one )?(color|type)|combination of colors|chosen color", what):
            symbols += "" if "among" in what else COLORS
        only = _SPEND_ONLY.search(adds["rest"])
        yield symbols, _spendable_on(only["on"]) if only else None


def _spendable_on(text: str) -> frozenset[str]:
    if "cast" not in text:
        return frozenset()
    # "A Dragon creature spell" is for Dragons, not for all creatures.
    tribes = re.findall(r"\b[A-Z][a-z]+", text)
    return frozenset(map(str.lower, tribes) if tribes else _SPELL_TYPES.findall(text))


def _fetches(face: Face, lands: Iterable[Card]) -> Iterator[str]:
    for line in face.text.splitlines():
        search = _SEARCHES.search(line)
        if not search or "battlefield" not in line[search.end() :]:
            continue
        # Paying mana to search leaves the land unable to help on curve.
        if _COSTS_MANA.search(line[: search.start()]) or re.search("Destroy|dies|graveyard", line):
            continue
        kinds = [kind for kind in _BASIC_TYPES if kind in search["what"]]
        basic = "basic" in search["what"]
        for land in lands if kinds or basic else ():
            front = land_faces(land)[0]
            if (land.is_basic or not basic) and (
                not kinds or any(kind in front.type_line for kind in kinds)
            ):
                yield from (colours for colours, needs in _makes(front) if needs is None)


def _ordered(colours: str) -> str:
    return "".join(colour for colour in _ALL if colour in colours)
