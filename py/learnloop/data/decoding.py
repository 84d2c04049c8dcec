"""A learner's file as text, however their computer saved it."""

ASSET = "text-reader.zip"  # a lab that decodes must list this in its `needs` or `later`

# What Excel and Notepad write, each in its own part of the world.
ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "mac-roman"),
    *(f"cp{page}" for page in (1250, 1251, 1252, 1253, 1254, 1255, 1256, 1257, 874, 932, 949)),
    *("gb18030", "big5hkscs"),
)
# A table holds few words, so code pages often score alike. The commonest one wins a close call,
# which keeps a lone £ from turning into Ł.
_HEAD_START = {"Windows-1252": 1.5}


def decode(data: bytes) -> tuple[str, str] | None:
    """The text and the name of its encoding. None if the file is not text."""
    import chardet  # slow to import, so it waits until there is a file

    ranked = chardet.detect_all(data, True, max_bytes=len(data) + 1, include_encodings=ENCODINGS)
    best = max(ranked, key=lambda r: r["confidence"] * _HEAD_START.get(r["encoding"] or "", 1))
    return (data.decode(found, "replace"), found) if (found := best["encoding"]) else None
