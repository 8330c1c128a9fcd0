"""The words of leagues. Pure functions from values to posts."""
