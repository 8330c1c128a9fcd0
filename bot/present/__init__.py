"""Pure functions from views and tables to the words and buttons that members see."""
