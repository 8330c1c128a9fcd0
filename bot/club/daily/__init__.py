"""The daily deal. It uses no tables, so nothing that lists or reviews tables can spoil a day."""
