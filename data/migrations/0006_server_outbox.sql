-- One outbox for all of a server's news. `league_id` is 0 for what is not a league's.
ALTER TABLE club_outbox RENAME TO server_outbox;

-- A league's sheet has a job of its own.
INSERT INTO jobs (kind, subject, part, due_at, version)
SELECT 'league sheet', subject, part, 0, 0 FROM jobs WHERE kind = 'club posts' AND part <> 0;

-- What a server has been told that the bot cannot do there, until it can again.
CREATE TABLE failures (
    guild_id BIGINT NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    task TEXT NOT NULL,
    PRIMARY KEY (guild_id, task)
);
INSERT INTO failures (guild_id, task)
SELECT subject, REPLACE(kind, ' trouble', '') FROM panels
WHERE kind LIKE '% trouble' AND channel_id IS NOT NULL AND subject IN (SELECT id FROM servers);
DELETE FROM panels WHERE kind LIKE '% trouble';
