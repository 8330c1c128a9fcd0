"""Squint: sealed bid-cards decide the contract and the sides."""
