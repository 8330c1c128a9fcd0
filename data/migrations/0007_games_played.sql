-- How many games of each kind a member has begun, so that tips can fade.
ALTER TABLE games_tried ADD COLUMN games INTEGER NOT NULL DEFAULT 1;
UPDATE games_tried SET games = (
    SELECT CASE WHEN COUNT(*) > 1 THEN COUNT(*) ELSE 1 END FROM entries JOIN results USING (table_id)
    WHERE entries.user_id = games_tried.user_id AND results.game = games_tried.game
);
