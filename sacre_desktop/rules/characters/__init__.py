"""Commands on a character: creation, identity, inventory, health and rest."""
