import pytest

from bot.decoding import EncodingError, decode, decode_stream

TEXT = "│ Error: café 🙂\r\n"
SAVED = [TEXT.encode(), *(f"\ufeff{TEXT}".encode(name) for name in ("utf-8", "utf-16-le", "utf-16-be"))]


@pytest.mark.parametrize("content", SAVED)
def test_text_is_the_same_however_it_was_saved_or_cut_into_chunks(content):
    assert decode(content, strict=True) == TEXT
    assert "".join(decode_stream(bytes([byte]) for byte in content)) == TEXT


@pytest.mark.parametrize("text", ["", "a", "ab"])
def test_a_file_shorter_than_a_byte_order_mark(text):
    assert decode(text.encode()) == text


def test_a_stray_byte_is_replaced_or_refused():
    assert decode(b"caf\xe9 au lait") == "caf\ufffd au lait"
    with pytest.raises(EncodingError, match="save it as UTF-8"):
        decode(b"caf\xe9 au lait", strict=True)
