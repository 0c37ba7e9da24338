"""The HTTP and websocket server, and the page that it serves."""

from pathlib import Path

# An editable install links each file, and Starlette serves no file whose real path is outside its folder.
STATIC = Path(__file__).resolve().with_name("static")
