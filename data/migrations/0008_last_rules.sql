-- The rules that a member last chose for a game, as JSON, so that they can be offered again.
ALTER TABLE games_tried ADD COLUMN rules TEXT;
