"""Living with a cube: what to add and cut, and what to say of it."""
