"""The bestiary, encounters, and their simulation."""
