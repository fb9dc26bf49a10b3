"""Turn YGOPRODeck's card objects into a Yu-Gi-Oh! catalog."""

import html
from collections import Counter
from collections.abc import Iterable
from typing import Any
from urllib.parse import quote

from data.cards.records import Card, Game
from data.cards.scryfall import MALFORMED
from data.cards.writer import CatalogWriter

# Cardmarket's price is in euros, and eBay's and Amazon's are for whatever a seller listed.
_SHOPS = ("tcgplayer_price", "coolstuffinc_price")


def load_yugioh(writer: CatalogWriter, objects: Iterable[dict[str, Any]]) -> Counter[str]:
    """Write every card, and return how many objects were skipped for each reason."""
    skipped: Counter[str] = Counter()
    by_name: dict[str, str] = {}
    for obj in objects:
        try:
            card = _card(obj)
            artworks = [int(image["id"]) for image in obj.get("card_images") or ()]
        except (KeyError, TypeError, ValueError, AttributeError):
            skipped[MALFORMED] += 1
            continue
        # A Skill Card may share its name with a card that is played, and must not replace it.
        identity = f"{card.name}\n{card.novelty}"
        if identity not in by_name:
            by_name[identity] = card.id
            writer.add_card(card)
        card_id = by_name[identity]
        writer.db.execute("INSERT OR REPLACE INTO passcodes VALUES (?, ?)", (int(card.id), card_id))
        writer.db.executemany(
            "INSERT OR IGNORE INTO passcodes VALUES (?, ?)", [(art, card_id) for art in artworks]
        )
    return skipped


def _card(obj: dict[str, Any]) -> Card:
    prices = [float(row.get(shop) or 0) for row in obj.get("card_prices") or () for shop in _SHOPS]
    return Card(
        id=str(int(obj["id"])),
        name=html.unescape(obj["name"]).strip(),  # a few come as "A &amp; B"
        type_line=obj["type"],
        text=obj.get("desc") or "",
        game=Game.YUGIOH,
        usd=min((price for price in prices if price > 0), default=None),
        paper=True,
        novelty=obj["type"] in ("Token", "Skill Card"),
        url=obj.get("ygoprodeck_url")
        or f"https://ygoprodeck.com/card/?search={quote(obj['name'])}",
    )
