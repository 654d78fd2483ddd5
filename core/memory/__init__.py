"""What the agent keeps about each world."""
