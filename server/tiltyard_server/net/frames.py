"""Messages as they go on the wire. One that goes to many sockets is deflated once."""

import struct
from collections.abc import Sequence

from websockets.extensions import Extension
from websockets.extensions.permessage_deflate import PerMessageDeflate, ServerPerMessageDeflateFactory
from websockets.frames import Frame, Opcode

PIECE = 16 * 1024  # bytes
END_OF_PIECES = Frame(Opcode.BINARY, b"").serialize(mask=False)
PING = Frame(Opcode.PING, b"").serialize(mask=False)
_LEAST_DEFLATED = 128  # bytes; a shorter message would hardly shrink
_MOST_DEFLATED = 1024 * 1024  # bytes; a longer one would hold up the other tables
_LEAST_WINDOW_BITS = 9  # a client may ask for 8, which zlib cannot do

# A frame's header, by RFC 6455, section 5.2. A short frame's length is its second byte; a longer one's follows.
_WHOLE_TEXT = 0x81
_LONGEST_SHORT = 125  # bytes
_LENGTH_FOLLOWS = 126

# With no context taken over, a message deflates alike for every socket, and no socket keeps a compressor's memory.
DEFLATE = ServerPerMessageDeflateFactory(
    server_no_context_takeover=True,
    client_no_context_takeover=True,
    server_max_window_bits=13,
    compress_settings={"level": 4, "memLevel": 5},
)


class Framing:
    """How one socket takes its messages."""

    def __init__(self, agreed: Sequence[Extension], takes_pieces: bool) -> None:
        self.deflate = _usable(agreed)
        self.takes_pieces = takes_pieces
        self.kind = (self.deflate.local_max_window_bits if self.deflate else None, takes_pieces)


class Message:
    def __init__(self, text: bytes) -> None:
        self.text = text
        self.is_large = len(text) > 2 * PIECE
        self._frames: dict[tuple[int | None, bool], bytes] = {}

    def framed(self, framing: Framing) -> bytes:
        """Once for all the sockets of one kind."""
        if framing.kind not in self._frames:
            self._frames[framing.kind] = self._framed_afresh(framing)
        return self._frames[framing.kind]

    def _framed_afresh(self, framing: Framing) -> bytes:
        deflate = framing.deflate
        extensions = [deflate] if deflate and _LEAST_DEFLATED <= len(self.text) <= _MOST_DEFLATED else []
        if self.is_large and framing.takes_pieces:
            return in_pieces(self.text, extensions) + END_OF_PIECES
        if self.is_large or extensions:
            return Frame(Opcode.TEXT, self.text).serialize(mask=False, extensions=extensions)
        return _plainly_framed(self.text)


def _plainly_framed(text: bytes) -> bytes:
    """For a message that is not large, and so fits two bytes of length. The library takes several times as long."""
    if len(text) <= _LONGEST_SHORT:
        return struct.pack("!BB", _WHOLE_TEXT, len(text)) + text
    return struct.pack("!BBH", _WHOLE_TEXT, _LENGTH_FOLLOWS, len(text)) + text


def _usable(agreed: Sequence[Extension]) -> PerMessageDeflate | None:
    for extension in agreed:
        if isinstance(extension, PerMessageDeflate) and extension.local_max_window_bits >= _LEAST_WINDOW_BITS:
            return extension
    return None


def in_pieces(text: bytes, extensions: Sequence[Extension] = ()) -> bytes:
    """As small binary messages. A browser tells a page nothing of a message until it has all of it."""
    pieces = (text[start : start + PIECE] for start in range(0, len(text), PIECE))
    return b"".join(Frame(Opcode.BINARY, piece).serialize(mask=False, extensions=extensions) for piece in pieces)
