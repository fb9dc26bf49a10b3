"""How many cards each game opens with."""

from data.cards import Game
from data.lists import Deck

HANDS = {Game.MAGIC: 7, Game.YUGIOH: 5}
SPEED_DUEL_HAND = 4
MAGIC_SIZE = 60  # a deck of no known game is taken for Magic from this size up


def opening_hand(deck: Deck) -> int:
    return SPEED_DUEL_HAND if deck.speed_duel else HANDS[deck.game]
