"""Booster drafts of a cube, among people and bots."""
