"""A webhook on loopback that keeps what it is sent."""

import json
import queue
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer


@contextmanager
def mock_webhook(*statuses):
    """Answers with those statuses, and then 200. Yields its address, and a queue of each status and body."""
    waiting, received = list(statuses), queue.Queue()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            status = waiting.pop(0) if waiting else 200
            received.put((status, json.loads(self.rfile.read(int(self.headers["content-length"])))))
            self.send_response(status)
            self.end_headers()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/secret-path", received
        finally:
            server.shutdown()
