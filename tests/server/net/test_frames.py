import pytest
from websockets.extensions.permessage_deflate import PerMessageDeflate
from websockets.frames import Frame, Opcode

from tiltyard_server.net.frames import PIECE, Framing, Message


@pytest.mark.parametrize("size", [0, 125, 126, 127, 2 * PIECE, 2 * PIECE + 1, 2**16])
def test_a_plain_message_is_framed_just_as_the_library_would(size):
    text = b"x" * size
    assert Message(text).framed(Framing([], takes_pieces=False)) == Frame(Opcode.TEXT, text).serialize(mask=False)


def test_one_message_is_framed_apart_for_each_kind_of_socket():
    def deflating(window_bits):
        return [PerMessageDeflate(True, True, 15, window_bits)]

    text = b"".join(b"%d " % (number * number % 3001) for number in range(PIECE))
    kinds = [Framing(agreed, pieces) for agreed in ([], deflating(9), deflating(13)) for pieces in (False, True)]
    shared = Message(text)
    frames = [shared.framed(kind) for kind in kinds]
    assert frames == [Message(text).framed(kind) for kind in kinds]
    assert len(set(frames)) == len(kinds)
