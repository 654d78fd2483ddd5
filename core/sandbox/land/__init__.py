"""Where the sandbox's chunks come from."""
