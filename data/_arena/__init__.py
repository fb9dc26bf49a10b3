"""The parts of arena.toml's reader that are not meant for scripts."""
