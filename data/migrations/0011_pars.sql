-- Each game's par. Those that were played already get theirs in the background.

-- `deals` is NULL until a worker has played the game's cards out. After that it never changes.
CREATE TABLE pars (
    table_id BIGINT PRIMARY KEY REFERENCES results (table_id) ON DELETE CASCADE,
    guild_id BIGINT NOT NULL,
    season INTEGER NOT NULL,
    deals TEXT
);
CREATE INDEX pars_to_do ON pars (guild_id, season, table_id) WHERE deals IS NULL;

INSERT INTO pars (table_id, guild_id, season)
    SELECT table_id, guild_id, season FROM results WHERE kind <> 'challenge';
INSERT INTO jobs (kind, subject, part, due_at, version)
    SELECT DISTINCT 'board par', guild_id, 0, 0, 0 FROM pars;
