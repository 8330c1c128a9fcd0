"""Euchre: two partnerships, five tricks, and Jacks that change suit."""
