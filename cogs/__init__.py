"""Deckwise in Discord: parse, call an engine, render."""
