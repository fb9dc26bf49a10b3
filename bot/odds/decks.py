"""Questions about a real deck: its cards, types and tags as groups, and its game's hand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from bot.odds.condition import Term, parse_condition
from bot.odds.draws import Odds, odds
from bot.odds.groups import Group, Pile, Pool
from bot.odds.limits import MAX_SEARCHED_SIZE
from bot.odds.question import Draw
from data.cards import Card, Game, name_key
from data.errors import UserError
from data.lists import Board, Deck
from data.tags import Tag

HANDS = {Game.MAGIC: 7, Game.YUGIOH: 5}
TURNS = 8
# Known even in a deck that has none of them.
_TYPES = {
    Game.MAGIC: "land creature spell instant sorcery artifact enchantment planeswalker battle",
    Game.YUGIOH: "monster spell trap",
}
_UNDRAWN = {
    Board.SIDE: "on the side",
    Board.EXTRA: "in the Extra Deck",
    Board.COMMANDER: "a commander",
    Board.MAYBE: "on the maybeboard",
}


@dataclass(frozen=True, slots=True)
class DeckOdds:
    game: Game
    name: str
    odds: Odds  # the opening hand
    seen: tuple[Fraction, ...]  # with the opening hand, one card more, two more…
    unknown: int  # cards whose types are not known

    @property
    def second(self) -> Fraction:
        return self.seen[1]

    @property
    def by_turn(self) -> list[tuple[int, Fraction, Fraction]]:
        """Each turn with its chance on the play and on the draw."""
        return [(turn, self.seen[turn - 1], self.seen[turn]) for turn in range(1, len(self.seen))]


def deck_pool(deck: Deck, tags: Sequence[Tag] = ()) -> Pool:
    """The main deck. A name is a tag before it is a type, and a type before it is a card."""
    if not 1 <= deck.size() <= MAX_SEARCHED_SIZE:
        raise UserError(
            f"The main deck has {deck.size():,} cards. Odds need from 1 to {MAX_SEARCHED_SIZE:,}."
        )
    counts = deck.counts(Board.MAIN)
    bits = {name: 1 << index for index, name in enumerate(counts)}
    cards = {entry.name: entry.card for entry in deck.board(Board.MAIN)}
    groups: dict[str, Group] = {}
    for name, bit in bits.items():
        card_group = groups[name_key(name)] = Group(name, bit, is_card=True)
        for face in name.split(" // ") if " // " in name else ():
            groups.setdefault(name_key(face), card_group)

    types = dict.fromkeys(_TYPES[deck.game].split(), 0)
    for name, card in cards.items():
        for word in _types(card) if card else ():
            types[word] = types.get(word, 0) | bits[name]
    groups |= {name_key(word): Group(word, piles) for word, piles in types.items()}

    keys = {name: name_key(name) for name in bits}
    for tag in tags:
        if members := set(map(name_key, tag.cards)):
            piles = sum(bit for name, bit in bits.items() if keys[name] in members)
            groups[name_key(tag.name)] = Group(tag.name, piles)
    exported: dict[str, int] = {}
    for entry in deck.board(Board.MAIN):
        for name in entry.tags:
            exported[name] = exported.get(name, 0) | bits[entry.name]
    for name, piles in exported.items():
        known = groups.get(key := name_key(name), Group(name, 0))
        groups[key] = Group(known.name, known.piles | piles)
    marked = {
        group: replace(group, effect=tag.effect)
        for tag in tags
        if tag.effect and (group := groups.get(name_key(tag.name)))
    }
    singleton = deck.size(Board.COMMANDER) > 0
    return Pool(
        tuple(
            Pile(copies, name, copies >= _most(cards[name], deck.game, singleton))
            for name, copies in counts.items()
        ),
        {key: marked.get(group, group) for key, group in groups.items()},
        unknown=sum(copies for name, copies in counts.items() if cards[name] is None),
        undrawn=tuple((e.name, _UNDRAWN[e.board]) for e in deck.entries if e.board in _UNDRAWN),
    )


def deck_odds(text: str, deck: Deck, tags: Sequence[Tag] = ()) -> DeckOdds:
    """The odds of one card, tag or type, perhaps with a count: `2 starter`, `no brick`."""
    pool, hand = deck_pool(deck, tags), HANDS[deck.game]
    term = parse_condition(text, pool)
    if not isinstance(term, Term):
        raise UserError('Ask about one card, tag or type here. For "and" and "or", use /combo.')
    if pool.size <= hand:
        raise UserError(f"The main deck has {pool.size} cards, and a hand is {hand}. Add more.")
    draw = Draw(pool.size, pool.copies(term.group), hand, term.want)
    more = min(TURNS if deck.game is Game.MAGIC else 1, pool.size - hand)
    seen = tuple(odds(replace(draw, drawn=hand + extra)).chance for extra in range(more + 1))
    return DeckOdds(deck.game, term.group.name, odds(draw), seen, pool.unknown)


def _types(card: Card) -> list[str]:
    if card.game is not Game.MAGIC:
        return sorted(card.types)
    # A spell with a land on its back is whichever the hand needs.
    land = card.layout == "modal_dfc" and any("Land" in face.type_line for face in card.faces)
    return sorted(card.types) + ["land"] * land + ["spell"] * (not card.is_land)


def _most(card: Card | None, game: Game, singleton: bool) -> int:
    if card and (card.is_basic or "A deck can have" in card.text):
        return MAX_SEARCHED_SIZE
    return 3 if game is Game.YUGIOH else 1 if singleton else 4
