"""The frozen values that a campaign stores, and the numbers derived from them."""
