"""French wording, shared by window, paper and command line."""
