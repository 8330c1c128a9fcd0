"""The web page on which people use the sandbox as they would use Discord's client."""
