"""The HTTP and websocket server, and the page that it serves."""
