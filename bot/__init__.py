"""What Deckwise works out, and the process that runs it."""
