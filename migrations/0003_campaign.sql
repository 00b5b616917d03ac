-- A channel's party, between its fights.
CREATE TABLE teams (
    channel_id INTEGER PRIMARY KEY REFERENCES channels ON DELETE CASCADE,
    doc TEXT NOT NULL
) STRICT;

-- Everyone whom a party names, which is how erasure finds it.
CREATE TABLE team_members (
    channel_id INTEGER NOT NULL REFERENCES teams ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (channel_id, user_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX team_members_by_user ON team_members (user_id);

CREATE TABLE encounters (
    user_id INTEGER NOT NULL,
    -- The name without case, accents or spaces.
    key TEXT NOT NULL CHECK (key <> ''),
    used_at INTEGER NOT NULL,
    doc TEXT NOT NULL,
    PRIMARY KEY (user_id, key)
) STRICT;
CREATE INDEX encounters_by_age ON encounters (used_at);
