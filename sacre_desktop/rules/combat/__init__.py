"""Fights: turns, exchanges, powers, and who takes part."""
