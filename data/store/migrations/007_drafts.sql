CREATE TABLE drafts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused, since old buttons carry it
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    message INTEGER,
    organiser INTEGER,
    name TEXT NOT NULL,  -- the cube's, when the table was opened
    cube_id INTEGER REFERENCES saved (id) ON DELETE SET NULL,
    cube_version INTEGER NOT NULL,
    packs INTEGER NOT NULL,  -- for each seat
    pack_size INTEGER NOT NULL,
    timer INTEGER,  -- seconds for a pick
    stage TEXT NOT NULL,
    since INTEGER NOT NULL,  -- when the stage began
    expires INTEGER NOT NULL,
    due INTEGER NOT NULL,  -- its next piece of work
    unannounced INTEGER NOT NULL,  -- whether the channel has yet to be told of the stage
    -- The public message: changes so far, how many it shows, and when it was last edited.
    changes INTEGER NOT NULL,
    drawn INTEGER NOT NULL,
    drawn_at INTEGER NOT NULL
) STRICT;
CREATE INDEX drafts_by_server ON drafts (server);
CREATE INDEX drafts_by_cube ON drafts (cube_id);
CREATE INDEX drafts_by_due ON drafts (due);

-- Dealt when the table opens, so that later changes to the cube do not reach the draft.
CREATE TABLE draft_cards (
    draft_id INTEGER PRIMARY KEY REFERENCES drafts (id) ON DELETE CASCADE,
    names TEXT NOT NULL  -- a JSON list, pack after pack. A card's number is its place in it
) STRICT;

CREATE TABLE draft_seats (
    draft_id INTEGER NOT NULL REFERENCES drafts (id) ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    member INTEGER,  -- NULL for a bot
    waiting_since INTEGER,  -- when the pack in front of them got there
    nudged_at INTEGER,
    missed INTEGER NOT NULL,  -- picks in a row that were made for them
    PRIMARY KEY (draft_id, seat),
    UNIQUE (member, draft_id)
) STRICT, WITHOUT ROWID;

-- Packs and pools are worked out from these alone, so no card can be in two places.
CREATE TABLE draft_picks (
    draft_id INTEGER NOT NULL REFERENCES drafts (id) ON DELETE CASCADE,
    turn INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    card INTEGER NOT NULL,
    by_person INTEGER NOT NULL,
    PRIMARY KEY (draft_id, turn),
    UNIQUE (draft_id, card)
) STRICT, WITHOUT ROWID;

-- What people did with a cube's cards in finished drafts. Nothing says who.
CREATE TABLE cube_sightings (
    cube_id INTEGER NOT NULL REFERENCES saved (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    seen INTEGER NOT NULL,
    taken INTEGER NOT NULL,
    seen_at INTEGER NOT NULL,
    PRIMARY KEY (cube_id, name)
) STRICT, WITHOUT ROWID;
