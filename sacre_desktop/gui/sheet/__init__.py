"""The « Personnages » screen."""
