"""Ending a fight, and sharing its loot."""
