-- A club night's entry among its server's scheduled events. The row is written before the event is
-- made. `shown` is what Discord was last given, as JSON, and NULL until that has been checked.
CREATE TABLE night_events (
    league_id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    event_id BIGINT,
    shown TEXT
);
CREATE INDEX night_events_by_server ON night_events (guild_id);

INSERT INTO jobs (kind, subject, part, due_at, version)
SELECT DISTINCT 'night events', guild_id, 0, 0, 0 FROM leagues WHERE is_open;
