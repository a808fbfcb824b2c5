import os
from collections import Counter

import pytest

from bot.service.entropy import Entropy


@pytest.mark.parametrize("faces", [1, 2, 3, 4, 6, 8, 10, 12, 20, 100, 255])
def test_every_face_comes_from_as_many_bytes_as_any_other(monkeypatch, faces):
    monkeypatch.setattr(os, "urandom", lambda _: bytes(range(256)))
    rng, each = Entropy(), 3 * (256 >> faces.bit_length())  # Three blocks' worth.
    rolled = Counter(rng.randint(1, faces) for _ in range(faces * each))
    assert rolled == dict.fromkeys(range(1, faces + 1), each)


def test_no_byte_is_used_twice(monkeypatch):
    blocks = iter([b"\x01\x02", b"\x03\x04"])
    monkeypatch.setattr(os, "urandom", lambda _: next(blocks))
    rng = Entropy()
    assert [rng.getrandbits(8) for _ in range(4)] == [1, 2, 3, 4]


def test_a_die_too_big_for_a_byte_reaches_its_high_faces():
    rng = Entropy()
    assert 500 < max(rng.randint(1, 1_000) for _ in range(200)) <= 1_000
