"""Correcting the past: the steps of a fight, played again."""
