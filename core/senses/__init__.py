"""What the agent can see."""
