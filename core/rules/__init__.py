"""Game rules that the client and the sandbox share."""
