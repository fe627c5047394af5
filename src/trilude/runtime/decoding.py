"""Turning a user's bytes into text.

A handout, Gradescope's zip and the site have no chardet, and get `plain_decoding` in its place.
"""

#: These are made of ASCII's own bytes, so plain text with `+` or `~{` in it can be taken for them.
_SEVEN_BIT = ("utf-7", "hz", "iso2022_jp_2", "iso2022_jp_2004", "iso2022_jp_ext", "iso2022_kr")


def decode(data: bytes) -> str:
    """Decode text in whatever encoding it has, and end every line with `\\n`."""
    import chardet

    found = chardet.detect(data, max_bytes=len(data) + 1, exclude_encodings=_SEVEN_BIT)
    text = data.decode(found["encoding"] or "utf-8", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")
