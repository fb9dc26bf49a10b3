-- Both belong to the deck and not to one version of it, so they outlast every save.
CREATE TABLE deck_tags (
    saved_id INTEGER NOT NULL REFERENCES saved (id) ON DELETE CASCADE,
    name_key TEXT NOT NULL,
    name TEXT NOT NULL,
    cards TEXT NOT NULL,  -- JSON: a list of names
    draws INTEGER,  -- for a draw spell, the cards that it sees
    keeps_one INTEGER NOT NULL,
    PRIMARY KEY (saved_id, name_key)
) STRICT;

CREATE TABLE deck_conditions (
    saved_id INTEGER NOT NULL REFERENCES saved (id) ON DELETE CASCADE,
    name_key TEXT NOT NULL,
    name TEXT NOT NULL,
    condition TEXT NOT NULL,
    hand INTEGER NOT NULL,
    shared INTEGER NOT NULL,
    mulligan_to INTEGER,
    draw_spells INTEGER NOT NULL,
    PRIMARY KEY (saved_id, name_key)
) STRICT;
