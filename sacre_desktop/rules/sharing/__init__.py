"""What is exported from one campaign and imported into another."""
