import threading
from contextlib import ExitStack
from http.server import HTTPServer

import pytest

from protclust.download import web


@pytest.fixture
def serve(monkeypatch):
    """Starts a server on the loopback address. The waits between attempts are noted, not waited."""
    with ExitStack() as stack:

        def start(handler):
            server = stack.enter_context(HTTPServer(("127.0.0.1", 0), handler))
            server.requests, server.faults, server.waits = [], {}, []
            server.url = f"http://127.0.0.1:{server.server_port}"
            monkeypatch.setenv("no_proxy", "*")
            monkeypatch.setattr(web, "sleep", server.waits.append)
            threading.Thread(target=server.serve_forever, args=[0.005]).start()
            stack.callback(server.shutdown)
            return server

        yield start
