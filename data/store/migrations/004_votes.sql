-- The role that may run a server's votes, beside those with Manage Server.
CREATE TABLE vote_organisers (server INTEGER PRIMARY KEY, role INTEGER NOT NULL) STRICT;

CREATE TABLE votes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused, since old buttons carry it
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    message INTEGER,
    name TEXT NOT NULL,
    organiser INTEGER,
    about TEXT NOT NULL,
    seats INTEGER NOT NULL,
    voting_seconds INTEGER NOT NULL,
    voter_role INTEGER,
    cap INTEGER,
    quorum INTEGER NOT NULL,
    refresh INTEGER NOT NULL,  -- whether it changes a saved cube
    cube_id INTEGER REFERENCES saved (id) ON DELETE SET NULL,
    phase TEXT NOT NULL,
    deadline INTEGER NOT NULL,  -- of the open phase; after that, when it closed
    outcome TEXT,
    -- Set when the rows that they count are deleted.
    final_candidates INTEGER,
    final_turnout INTEGER,
    -- The public message: changes in this phase, how many it shows, and when to edit it.
    changes INTEGER NOT NULL DEFAULT 0,
    drawn INTEGER NOT NULL DEFAULT 0,
    redraw_at INTEGER,
    -- Whether the channel has yet to be told of this phase, and when that was first tried.
    unannounced INTEGER NOT NULL DEFAULT 0,
    announce_tried INTEGER
) STRICT;
CREATE INDEX votes_by_server ON votes (server);
CREATE INDEX votes_by_cube ON votes (cube_id);
CREATE INDEX votes_with_work ON votes (id)
    WHERE phase != 'ended' OR unannounced OR redraw_at IS NOT NULL;

-- What is too large to read at every click: the settings, the result and its attachments.
CREATE TABLE vote_papers (
    vote_id INTEGER NOT NULL REFERENCES votes (id) ON DELETE CASCADE,
    kind TEXT NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (vote_id, kind)
) STRICT;

-- Each holds what a ballot shows of its card, so that voting needs no catalog.
CREATE TABLE candidates (
    id INTEGER PRIMARY KEY,
    vote_id INTEGER NOT NULL REFERENCES votes (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    cut INTEGER NOT NULL,
    section TEXT NOT NULL,
    mana_value REAL NOT NULL,
    mana_cost TEXT NOT NULL,
    type_line TEXT NOT NULL,
    url TEXT NOT NULL,
    vetoed INTEGER NOT NULL DEFAULT 0,
    UNIQUE (vote_id, name)
) STRICT;

CREATE TABLE nominations (
    candidate_id INTEGER NOT NULL REFERENCES candidates (id) ON DELETE CASCADE,
    member INTEGER NOT NULL,
    PRIMARY KEY (candidate_id, member)
) STRICT, WITHOUT ROWID;
CREATE INDEX nominations_by_member ON nominations (member);

CREATE TABLE ballots (
    vote_id INTEGER NOT NULL REFERENCES votes (id) ON DELETE CASCADE,
    member INTEGER NOT NULL,
    approved TEXT NOT NULL,  -- a JSON list of candidates' ids, never empty
    PRIMARY KEY (vote_id, member)
) STRICT;
CREATE INDEX ballots_by_member ON ballots (member);
