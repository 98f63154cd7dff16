import pytest
from websockets.frames import Frame, Opcode

from tiltyard_server.net.frames import PIECE, Framing, Message


@pytest.mark.parametrize("size", [0, 125, 126, 127, 2 * PIECE, 2 * PIECE + 1, 2**16])
def test_a_plain_message_is_framed_just_as_the_library_would(size):
    text = b"x" * size
    assert Message(text).framed(Framing([], takes_pieces=False)) == Frame(Opcode.TEXT, text).serialize(mask=False)
