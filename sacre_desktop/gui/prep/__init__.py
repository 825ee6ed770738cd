"""The « Préparation » screen."""
