"""Leagues and club nights: sign-up, seating, rounds and standings."""
