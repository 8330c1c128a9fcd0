"""The daily deal: the same cards for everybody in a server, against the same computers."""
