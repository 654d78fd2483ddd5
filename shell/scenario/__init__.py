"""`blockwright scenario`: scripted checks that run in the sandbox or on a real server."""
