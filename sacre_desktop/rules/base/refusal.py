class Refusal(Exception):
    """Something the GM asked for cannot be done. The message is French, and names the cause."""
