"""The queue, the executor and the body."""
