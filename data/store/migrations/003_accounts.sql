-- What a user has on Arena. It is theirs alone, and follows them from server to server.
CREATE TABLE accounts (
    user INTEGER PRIMARY KEY,
    common INTEGER NOT NULL,
    uncommon INTEGER NOT NULL,
    rare INTEGER NOT NULL,
    mythic INTEGER NOT NULL,
    owned TEXT NOT NULL  -- JSON: copies by card name
) STRICT;
