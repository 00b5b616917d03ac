-- Erasures that have begun. They run in slices, and one that is cut short goes on from its row.
CREATE TABLE erasures (
    user_id INTEGER PRIMARY KEY,
    interaction_id INTEGER NOT NULL,
    own_name TEXT NOT NULL,
    -- JSON lists of what had to be searched when it began.
    names TEXT NOT NULL,
    channel_ids TEXT NOT NULL,
    combat_ids TEXT NOT NULL
) STRICT;

-- Where the commands may still be registered: in a server or, with no id, everywhere.
CREATE TABLE command_scopes (
    guild_id INTEGER
) STRICT;

-- Somebody who was only mentioned as a target has no tally by which erasure could find the channel.
CREATE INDEX exchanges_by_target ON exchanges (against_user) WHERE against_user IS NOT NULL AND combat_id IS NULL;
