"""What a player does with a deck between questions: tag it, side it, and deal from it."""
