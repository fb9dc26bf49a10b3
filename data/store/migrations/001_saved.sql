CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

-- Servers that have had the bot, so that their data can be deleted some time after it leaves.
CREATE TABLE servers (id INTEGER PRIMARY KEY, left_at INTEGER) STRICT;

-- Decks and cubes. A place is a server's id, or a user's own id for what they keep in DMs.
CREATE TABLE saved (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    place INTEGER NOT NULL,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    owner INTEGER,
    version INTEGER NOT NULL,
    UNIQUE (place, kind, name_key)
) STRICT;
CREATE INDEX saved_by_owner ON saved (owner);

CREATE TABLE versions (
    saved_id INTEGER NOT NULL REFERENCES saved (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    replaced INTEGER,  -- the version that undo goes back to
    author INTEGER,
    saved_at INTEGER NOT NULL,
    summary TEXT NOT NULL,
    body TEXT NOT NULL,  -- JSON
    PRIMARY KEY (saved_id, number)
) STRICT;
CREATE INDEX versions_by_author ON versions (author);
