-- Boards of points, side boards, and closed seasons that stay as they closed.

ALTER TABLE results ADD COLUMN is_club_night BOOLEAN NOT NULL DEFAULT FALSE;

-- Who could win no title when a season closed. One who hid, or had been forgotten, has no place on
-- its boards either; one who was only barred has.
CREATE TABLE exclusions (
    guild_id BIGINT NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    season INTEGER NOT NULL,
    user_id BIGINT NOT NULL,
    was_hidden BOOLEAN NOT NULL,
    PRIMARY KEY (guild_id, season, user_id)
);
CREATE INDEX exclusions_by_member ON exclusions (user_id);

-- Of the seasons that are closed already, it is only known that whoever has a title could win one.
INSERT INTO exclusions (guild_id, season, user_id, was_hidden)
SELECT DISTINCT r.guild_id, r.season, e.user_id,
    e.user_id < 0 OR e.user_id IN (SELECT user_id FROM hidden_members)
FROM results AS r JOIN entries AS e ON e.table_id = r.table_id
WHERE (e.user_id < 0 OR e.user_id IN (SELECT user_id FROM hidden_members)
        OR (r.guild_id, e.user_id) IN (SELECT guild_id, user_id FROM bars))
    AND r.season < (SELECT MAX(number) FROM seasons WHERE guild_id = r.guild_id)
    AND NOT EXISTS (SELECT 1 FROM titles AS t
        WHERE t.guild_id = r.guild_id AND t.season = r.season AND t.user_id = e.user_id);

-- A recount fills the new boards. It leaves the titles alone.
UPDATE ladders SET stale_from = 1, revision = revision + 1 WHERE results > 0;
INSERT INTO jobs (kind, subject, part, due_at, version)
SELECT 'board recount', guild_id, 0, 0, 0 FROM ladders WHERE results > 0
ON CONFLICT (kind, subject, part) DO UPDATE SET due_at = 0;
