"""One tick of a body, collisions and rays."""
