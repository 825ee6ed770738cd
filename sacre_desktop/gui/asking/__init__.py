"""Asking the GM for what a command still needs, in a dialog or in a flyout. Every screen does."""
