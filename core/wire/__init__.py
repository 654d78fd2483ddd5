"""Bytes to packets and back, with no sockets."""
