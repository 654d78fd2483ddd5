"""A TCP byte stream as frames: length prefixes and compression."""

import zlib
from collections.abc import Iterable, Iterator

from blockwright.core.base.limits import PACKET_BYTES
from blockwright.core.wire.codec import Codec
from blockwright.core.wire.errors import BadData, BadStream
from blockwright.core.wire.varints import read_varint, varint

FRAME_BYTES = 2**21 - 1


class Stream:
    """One end of a connection.

    Compression starts right after the login packet that announces it, so the stream itself
    watches the clientbound frames until login succeeds. `login` is their codec; without it, as
    for a status ping, compression never starts.
    """

    def __init__(self, login: Codec | None = None, *, server: bool = False) -> None:
        self._login = login
        self._server = server
        self._threshold = -1
        self._buffer = bytearray()

    @property
    def logging_in(self) -> bool:
        return self._login is not None

    def receive(self, data: bytes) -> Iterator[bytes]:
        """The frames that `data` completes. One that does not inflate comes out empty."""
        buffer = self._buffer
        buffer += data
        while buffer:
            try:
                size, start = read_varint(buffer, 0)
            except IndexError:
                return
            except BadData as fault:
                raise BadStream(str(fault)) from None
            if not 0 <= size <= FRAME_BYTES:
                raise BadStream(f"a frame of {size} bytes is over the limit of {FRAME_BYTES}")
            if len(buffer) < start + size:
                return
            frame = bytes(buffer[start : start + size])
            del buffer[: start + size]
            if self._threshold >= 0:
                frame = _inflated(frame)
            if not self._server:
                self._watch(frame)
            yield frame

    def send(self, frames: Iterable[bytes]) -> bytes:
        out = bytearray()
        for frame in frames:
            body = frame
            if 0 <= self._threshold <= len(frame):
                body = varint(len(frame)) + zlib.compress(frame, 1)
            elif self._threshold >= 0:
                body = b"\0" + frame
            out += varint(len(body)) + body
            if self._server:
                self._watch(frame)
        return bytes(out)

    def _watch(self, frame: bytes) -> None:
        if self._login is None:
            return
        name = self._login.name(frame)
        if name == "success":
            self._login = None
        elif name == "compress":
            try:
                self._threshold = self._login.decode(frame)[1]["threshold"]
            except BadData as fault:
                raise BadStream(str(fault)) from None


def _inflated(body: bytes) -> bytes:
    try:
        size, start = read_varint(body, 0)
        if size == 0:
            return body[start:]
        if not 0 < size <= PACKET_BYTES:
            return b""
        frame = zlib.decompressobj().decompress(body[start:], size + 1)
    except (IndexError, BadData, zlib.error):
        return b""
    return frame if len(frame) == size else b""
