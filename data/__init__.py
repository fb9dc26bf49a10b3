"""What Deckwise knows and keeps: cards, lists and the store."""
