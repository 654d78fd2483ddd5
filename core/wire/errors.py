"""The peer's faults and ours are different types."""


class BadData(Exception):
    """Bytes from outside that do not parse. They cost the packet or the file, and nothing more."""


class BadPacket(BadData):
    def __init__(self, name: str, reason: str) -> None:
        super().__init__(f"{name}: {reason}")
        self.name = name


class BadStream(Exception):
    """The framing is broken, so nothing after this point can be read."""


class CannotEncode(Exception):
    """We tried to send something that the protocol cannot carry."""
