"""Running stored jobs when they are due, and keeping track of when the bot was there to do so."""
