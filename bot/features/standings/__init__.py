"""Results, and all that is worked out from them: ratings, seasons, boards and profiles."""
