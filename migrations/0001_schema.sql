-- Ids are Discord's, and times are seconds since 1970. Every `doc` is JSON, wrapped in its version: {"v1": ...}.

-- "CURI": tells our files from other programs' databases.
PRAGMA application_id = 1129665097;

-- Interactions that changed something, so that a redelivered one does not act again.
CREATE TABLE interactions (
    id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL
) STRICT;

-- Servers that the bot has been seen in, and when it was first found missing from each.
CREATE TABLE guilds (
    id INTEGER PRIMARY KEY,
    gone_at INTEGER
) STRICT;

CREATE TABLE channels (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER,
    settings TEXT NOT NULL,
    seq INTEGER NOT NULL CHECK (seq >= 0),
    -- The latest combat, so a channel has one live combat at most. It may have expired.
    combat_id INTEGER,
    used_at INTEGER NOT NULL
) STRICT;
CREATE INDEX channels_by_guild ON channels (guild_id) WHERE guild_id IS NOT NULL;
CREATE INDEX channels_by_age ON channels (used_at);

CREATE TABLE combats (
    id INTEGER PRIMARY KEY,
    channel_id INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    changed_at INTEGER NOT NULL,
    board TEXT NOT NULL,
    doc TEXT NOT NULL
) STRICT;
CREATE INDEX combats_by_channel ON combats (channel_id);
CREATE INDEX combats_by_age ON combats (changed_at);

-- Everyone who has been in a combat, under each name that they or their fighters had.
CREATE TABLE members (
    user_id INTEGER NOT NULL,
    combat_id INTEGER NOT NULL REFERENCES combats ON DELETE CASCADE,
    name TEXT NOT NULL,
    PRIMARY KEY (user_id, combat_id, name)
) STRICT, WITHOUT ROWID;
CREATE INDEX members_by_combat ON members (combat_id);

CREATE TABLE undo_steps (
    id INTEGER PRIMARY KEY,
    combat_id INTEGER NOT NULL REFERENCES combats ON DELETE CASCADE,
    exchange_id INTEGER UNIQUE,
    doc TEXT NOT NULL
) STRICT;
CREATE INDEX undo_steps_by_combat ON undo_steps (combat_id);

CREATE TABLE history (
    combat_id INTEGER NOT NULL REFERENCES combats ON DELETE CASCADE,
    n INTEGER NOT NULL CHECK (n > 0),
    at INTEGER NOT NULL,
    actor TEXT NOT NULL,
    doc TEXT NOT NULL,
    PRIMARY KEY (combat_id, n)
) STRICT, WITHOUT ROWID;

-- All but `doc` are copies of what is in it, for look-ups.
CREATE TABLE exchanges (
    id INTEGER PRIMARY KEY,
    channel_id INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    combat_id INTEGER,
    fighter_id INTEGER,
    by_user INTEGER,
    against_user INTEGER,
    open INTEGER NOT NULL CHECK (open IN (0, 1)),
    undefended INTEGER NOT NULL CHECK (undefended IN (0, open)),
    changed_at INTEGER NOT NULL,
    doc TEXT NOT NULL
) STRICT;
CREATE INDEX exchanges_by_channel ON exchanges (channel_id, seq);
CREATE INDEX exchanges_waiting ON exchanges (combat_id) WHERE combat_id IS NOT NULL AND open;
CREATE INDEX exchanges_by_fighter ON exchanges (combat_id, fighter_id) WHERE combat_id IS NOT NULL;
CREATE INDEX exchanges_by_age ON exchanges (changed_at);

-- Everyone who has acted in a channel has a row, which is how erasure finds their exchanges.
CREATE TABLE tallies (
    channel_id INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    used_at INTEGER NOT NULL,
    d8_1 INTEGER NOT NULL, d8_2 INTEGER NOT NULL, d8_3 INTEGER NOT NULL, d8_4 INTEGER NOT NULL,
    d8_5 INTEGER NOT NULL, d8_6 INTEGER NOT NULL, d8_7 INTEGER NOT NULL, d8_8 INTEGER NOT NULL,
    d6_1 INTEGER NOT NULL, d6_2 INTEGER NOT NULL, d6_3 INTEGER NOT NULL,
    d6_4 INTEGER NOT NULL, d6_5 INTEGER NOT NULL, d6_6 INTEGER NOT NULL,
    PRIMARY KEY (channel_id, user_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX tallies_by_user ON tallies (user_id);
CREATE INDEX tallies_by_age ON tallies (used_at);

CREATE TABLE sheets (
    user_id INTEGER NOT NULL,
    -- The name without case, accents or spaces.
    key TEXT NOT NULL CHECK (key <> ''),
    doc TEXT NOT NULL,
    PRIMARY KEY (user_id, key)
) STRICT;

-- What a user's own button can bring back once: a deleted sheet or attack, or a secret roll.
CREATE TABLE keepsakes (
    id INTEGER PRIMARY KEY,
    user_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    kept_at INTEGER NOT NULL,
    doc TEXT NOT NULL
) STRICT;
CREATE INDEX keepsakes_by_user ON keepsakes (user_id);
CREATE INDEX keepsakes_by_age ON keepsakes (kept_at);
