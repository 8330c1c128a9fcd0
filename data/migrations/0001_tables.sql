-- Tables, their deals, and the work that they give rise to.

CREATE TABLE counters (
    name TEXT PRIMARY KEY,
    value BIGINT NOT NULL
);

-- Small facts about the installation, such as which slash commands Discord was last given.
CREATE TABLE notes (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

CREATE TABLE servers (
    id BIGINT PRIMARY KEY,
    name TEXT NOT NULL,
    language TEXT NOT NULL,
    settings TEXT NOT NULL DEFAULT '{}'
);

CREATE TABLE members (
    id BIGINT PRIMARY KEY,
    language TEXT NOT NULL DEFAULT 'en',
    preferences TEXT NOT NULL DEFAULT '{}',
    dm_channel_id BIGINT,
    dms_closed_at DOUBLE PRECISION
);

CREATE TABLE games_tried (
    user_id BIGINT NOT NULL REFERENCES members (id) ON DELETE CASCADE,
    game TEXT NOT NULL,
    PRIMARY KEY (user_id, game)
);

-- `state` is the truth about a table. The other columns repeat what is searched for.
CREATE TABLE tables (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    channel_id BIGINT NOT NULL,
    room_id BIGINT NOT NULL,
    is_open BOOLEAN NOT NULL,
    has_free_seat BOOLEAN NOT NULL,
    version BIGINT NOT NULL,
    state TEXT NOT NULL,
    desks TEXT NOT NULL
);
CREATE INDEX tables_by_server ON tables (guild_id, is_open, id);

CREATE TABLE seats (
    table_id BIGINT NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    is_playing BOOLEAN NOT NULL,
    PRIMARY KEY (table_id, user_id)
);
CREATE INDEX seats_by_member ON seats (user_id, is_playing);

-- `record` is a deal record. `scores` stays NULL while the deal is live.
CREATE TABLE deals (
    table_id BIGINT NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    record TEXT NOT NULL,
    scores TEXT,
    ended_as INTEGER,
    PRIMARY KEY (table_id, number)
);

CREATE TABLE outbox (
    table_id BIGINT NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    news TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
);

-- Where each panel stands on Discord. `sent` counts its messages, and makes their nonces.
CREATE TABLE panels (
    kind TEXT NOT NULL,
    subject BIGINT NOT NULL,
    part BIGINT NOT NULL,
    channel_id BIGINT,
    message_id BIGINT,
    sent INTEGER NOT NULL,
    PRIMARY KEY (kind, subject, part)
);

-- A job that is being run has a `holder`, and a `due_at` only if it must be run once more.
CREATE TABLE jobs (
    kind TEXT NOT NULL,
    subject BIGINT NOT NULL,
    part BIGINT NOT NULL,
    due_at DOUBLE PRECISION,
    version BIGINT NOT NULL,
    home TEXT,
    holder TEXT,
    attempts INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (kind, subject, part)
);
CREATE INDEX jobs_waiting ON jobs (kind, due_at) WHERE holder IS NULL;
CREATE INDEX jobs_held ON jobs (holder) WHERE holder IS NOT NULL;

-- A process holds its jobs for as long as its lease runs.
CREATE TABLE processes (
    id TEXT PRIMARY KEY,
    lease_until DOUBLE PRECISION NOT NULL
);

CREATE TABLE shards (
    shard INTEGER PRIMARY KEY,
    seen_at DOUBLE PRECISION NOT NULL
);

CREATE TABLE outages (
    shard INTEGER NOT NULL,
    began DOUBLE PRECISION NOT NULL,
    ended DOUBLE PRECISION NOT NULL
);
CREATE INDEX outages_by_end ON outages (ended);
