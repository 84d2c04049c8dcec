"""A learner's file as text, however their computer saved it."""

ASSET = "text-reader.zip"  # a lab that decodes must list this in its `needs` or `later`

# What Excel and Notepad write, each in its own part of the world. A table holds too few words to
# tell one Latin code page from another, and a wrong pick turns £ into Ł, so it gets the commonest.
FOR_TABLES = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *(f"cp{page}" for page in (1251, 1252, 1253, 1255, 1256, 874, 932, 949)),
    *("gb18030", "big5hkscs"),
)
FOR_PROSE = (*FOR_TABLES, "cp1250", "cp1254", "cp1257", "mac-roman")


def decode(data: bytes, among: tuple[str, ...]) -> tuple[str, str] | None:
    """The text and the name of its encoding. None if the file is not text."""
    import chardet  # slow to import, so it waits until there is a file

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=among)["encoding"]
    return (data.decode(found, "replace"), found) if found else None
