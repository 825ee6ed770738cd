"""The GM's own content, and updates of the campaign's rulebook."""
