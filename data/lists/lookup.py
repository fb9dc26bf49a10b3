"""Find the one card that a typed name means."""

from data.cards import Card, Catalog
from data.errors import UserError


def find_card(name: str, catalog: Catalog) -> Card:
    """The card with this name, or a clear misspelling of it. Show `card.name` in the reply."""
    if card := catalog.find(name):
        return card
    near = catalog.similar(name[:200])
    if near and near[0][1] >= 92 and not catalog.sample and all(s < 88 for _, s in near[1:]):
        return near[0][0]
    hint = f"Did you mean {' or '.join(card.name for card, _ in near)}?"
    raise UserError(f"No card is called “{name[:80]}”. {hint if near else 'Check the spelling.'}")
