"""Which files may be served as a recording."""

from pathlib import Path

# What browsers play. Nothing else is served, since a debate file could name any path.
_TYPES = {
    **dict.fromkeys([".mp4", ".m4v", ".mov"], "video/mp4"),
    **dict.fromkeys([".webm", ".mkv"], "video/webm"),
    **dict.fromkeys([".ogg", ".oga", ".opus"], "audio/ogg"),
    **{".ogv": "video/ogg", ".mp3": "audio/mpeg", ".m4a": "audio/mp4", ".aac": "audio/aac"},
    **{".wav": "audio/wav", ".flac": "audio/flac"},
}


def media_type(file: Path) -> str | None:
    return _TYPES.get(file.resolve().suffix.lower())
