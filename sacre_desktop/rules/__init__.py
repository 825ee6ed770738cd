"""The game, pure: no Qt, SQL, clock, file or random source."""
