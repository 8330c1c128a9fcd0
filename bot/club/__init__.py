"""What brings members back: the daily deal, leagues, and the call for one more player."""
