"""The rules of the games: pure, immutable, and ignorant of Discord, clocks and databases."""
