"""The « Campagne » screen."""
