-- A ballot is void while every card that it approves is vetoed.
ALTER TABLE ballots ADD COLUMN void INTEGER NOT NULL DEFAULT 0;
UPDATE ballots SET void = NOT EXISTS (
    SELECT 1 FROM json_each(approved) JOIN candidates c ON c.id = value WHERE NOT vetoed
);
CREATE INDEX ballots_that_count ON ballots (vote_id, void);

ALTER TABLE votes ADD COLUMN cap_spares_organisers INTEGER NOT NULL DEFAULT 0;
-- Whether every member could see its channel, for when that has been deleted.
ALTER TABLE votes ADD COLUMN open_to_all INTEGER NOT NULL DEFAULT 1;
-- The reminder: whom it pings, when it is due (NULL once posted), and when it was first tried.
ALTER TABLE votes ADD COLUMN remind_role INTEGER;
ALTER TABLE votes ADD COLUMN remind_at INTEGER;
ALTER TABLE votes ADD COLUMN remind_tried INTEGER;
UPDATE votes SET remind_at = deadline - min(voting_seconds / 4, 86400)
WHERE phase IN ('nominating', 'voting');

-- How far each voter has read. It is deleted with the ballots.
CREATE TABLE ballot_progress (
    vote_id INTEGER NOT NULL REFERENCES votes (id) ON DELETE CASCADE,
    member INTEGER NOT NULL,
    turn INTEGER NOT NULL,  -- how many opened a ballot before them, which sets where theirs starts
    page INTEGER,  -- the last that they had open
    seen TEXT NOT NULL DEFAULT '[]',  -- a JSON list of pages
    PRIMARY KEY (vote_id, member)
) STRICT;
CREATE INDEX ballot_progress_by_member ON ballot_progress (member);
CREATE INDEX ballot_progress_by_turn ON ballot_progress (vote_id, turn);

-- A vote whose organiser had been forgotten saved its cube under user 0.
UPDATE saved SET owner = NULL WHERE owner = 0;
UPDATE versions SET author = NULL WHERE author = 0;
