"""Lessons: prepared deals that teach one idea at a time. A button's id is their only state."""
