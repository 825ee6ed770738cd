"""Plays one command: working copies, requests for dice, damage, effects and events."""
