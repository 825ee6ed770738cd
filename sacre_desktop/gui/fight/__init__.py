"""The « Combat » screen."""
