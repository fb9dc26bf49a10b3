"""A deck as named groups of cards, which may overlap."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from bot.odds.limits import MAX_DRAWS, MAX_LOOKS, MAX_SEARCHED_SIZE, check_length
from data.cards import name_key
from data.errors import UserError
from data.tags import DrawEffect

_EXAMPLE = "12 starter, 8 extender, 3 starter/extender"
_ITEM = re.compile(r'(?:"[^"]*"|[^,;\n])+')
_COUNTED = re.compile(r"([0-9]{1,9})\s*(?:[x×]\s+|\s)\s*(.+)", re.IGNORECASE | re.DOTALL)
_NAME = re.compile(r'(?:"[^"]*"|[^/])+')
_EFFECT = re.compile(
    r"(?:^|[\s(])(?:draws?|(?P<looks>looks?(?: at)?)) (?P<cards>[0-9]{1,9})(?: cards?)?"
    r"(?: (?:and )?keeps? (?:one|1))?\)?$",
    re.IGNORECASE,
)
STRAIGHT_QUOTES = str.maketrans("“”„«»", '"""""')  # phones curl them


@dataclass(frozen=True, slots=True)
class Pile:
    """Cards that are alike: the copies of one card, or one typed group."""

    copies: int
    card: str = ""
    full: bool = False  # the rules allow no more copies of this card


@dataclass(frozen=True, slots=True)
class Group:
    name: str
    piles: int  # a bit for each pile that belongs to it
    is_card: bool = False
    effect: DrawEffect | None = None


@dataclass(frozen=True, slots=True)
class Pool:
    """The cards that get shuffled."""

    piles: tuple[Pile, ...]
    groups: Mapping[str, Group]  # by name_key; a card with several faces has several keys
    unknown: int = 0  # cards whose types are not known
    undrawn: tuple[tuple[str, str], ...] = ()  # the list's other cards, each with where it is

    @property
    def size(self) -> int:
        return sum(pile.copies for pile in self.piles)

    def members(self, piles: int) -> Iterator[Pile]:
        return (pile for index, pile in enumerate(self.piles) if piles >> index & 1)

    def copies(self, group: Group) -> int:
        return sum(pile.copies for pile in self.members(group.piles))


def parse_groups(text: str, size: int) -> Pool:
    """Groups typed with their counts. The rest of the deck is cards in no group."""
    check_length(text, "list of groups")
    if not 1 <= size <= MAX_SEARCHED_SIZE:
        raise UserError(f"The deck size is {size}. It must be from 1 to {MAX_SEARCHED_SIZE:,}.")
    piles: list[Pile] = []
    groups: dict[str, Group] = {}
    for item in filter(None, map(str.strip, _ITEM.findall(text.translate(STRAIGHT_QUOTES)))):
        copies, names, effect = _parse_item(" ".join(item.split()))
        bit = 1 << len(piles)
        piles.append(Pile(copies))
        for name in names:
            known = groups.get(key := name_key(name), Group(name, 0))
            groups[key] = Group(known.name, known.piles | bit)
        if effect:
            # The mark is for these cards alone, not for all that share a name with them.
            groups[f" {len(piles)}"] = Group("/".join(names), bit, effect=effect)
    if not piles:
        raise UserError(f"There are no groups. Write each with its count, like: {_EXAMPLE}")
    total = sum(pile.copies for pile in piles)
    if total > size:
        raise UserError(
            f"The groups add up to {total} cards, but the deck size is {size}. Raise the size, or "
            "count a card that is in two groups once, like: 3 starter/extender"
        )
    return Pool((*piles, Pile(size - total)), groups)


def _parse_item(item: str) -> tuple[int, list[str], DrawEffect | None]:
    counted = _COUNTED.fullmatch(item)
    if not counted:
        raise UserError(f'"{item}" needs a count and then a name. Write groups like: {_EXAMPLE}')
    rest, effect = counted[2], None
    if (mark := _EFFECT.search(rest)) and mark.start():
        rest, effect = rest[: mark.start()], draw_effect(int(mark["cards"]), bool(mark["looks"]))
    names = [name for part in _NAME.findall(rest) if (name := _unquoted(part.strip()))]
    if not names:
        raise UserError(f'"{item}" needs a name after its count. Write groups like: {_EXAMPLE}')
    return int(counted[1]), names, effect


def _unquoted(name: str) -> str:
    """Quotes around a name go, but Maxx "C" keeps its own."""
    return name[1:-1].strip() if name[:1] == name[-1:] == '"' else name


def draw_effect(cards: int, keeps_one: bool) -> DrawEffect:
    most, verb = (MAX_LOOKS, "look at") if keeps_one else (MAX_DRAWS, "draw")
    if not 1 <= cards <= most:
        raise UserError(f"A draw spell can {verb} from 1 to {most} cards here, not {cards}.")
    return DrawEffect(cards, keeps_one)
