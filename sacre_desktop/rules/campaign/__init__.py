"""Commands on the campaign as a whole: settings, the Porte du Chaos and notes."""
