"""The worst static host that we must work on, with a log and faults to inject."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".txt": "text/plain",
    ".svg": "image/svg+xml",
}
BLOCK_PAGE = b"<!doctype html><title>Blocked</title><h1>Your school does not allow this.</h1>"


class Midway(threading.Event):
    """Half of the file is sent, and the rest waits for this."""


class Host:
    """Serves a folder below /school/course/. It compresses nothing, sets no caching or security
    header, knows no type for .mjs or .wasm, and refuses .whl.

    `faults` maps part of a path to one of these:

    - "missing"
    - "cut": half of the file, as if that were all of it
    - "dropped": half of the file, under its true length
    - "blocked": a filter's page in its place, with status 200
    - an Event that the reply waits for, or a `Midway`
    """

    def __init__(self, folder, types=TYPES, headers=()):
        self.folder, self.headers, self.faults, self.log = folder, headers, {}, []
        host = self

        class Files(BaseHTTPRequestHandler):
            def do_GET(self):
                path = unquote(urlsplit(self.path).path)
                name = path.removeprefix("/school/course/") + "index.html" * path.endswith("/")
                file = host.folder / name.lstrip("/")
                fault = next((f for part, f in host.faults.items() if part in name), None)
                if type(fault) is threading.Event:
                    fault.wait(120)
                if (
                    fault == "missing"
                    or name[0] == "/"
                    or not file.is_file()
                    or name.endswith(".whl")
                ):
                    return self.send_error(404)
                data, kind = file.read_bytes(), types.get(file.suffix, "application/octet-stream")
                half = len(data) // 2
                if fault == "blocked":
                    data, kind = BLOCK_PAGE, "text/html"
                data = data[:half] if fault == "cut" else data
                host.log.append((name, len(data)))
                self.send_response(200)
                self.send_header("Content-Type", kind)
                self.send_header("Content-Length", str(len(data)))
                for header in host.headers:
                    self.send_header(*header)
                self.end_headers()
                if isinstance(fault, Midway):
                    self.wfile.write(data[:half])
                    fault.wait(120)
                    data = data[half:]
                return self.wfile.write(data[:half] if fault == "dropped" else data)

            def log_message(self, *_):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 64

            def handle_error(self, *_):
                pass  # a page closed in mid-reply

        self._server = Server(("127.0.0.1", 0), Files)
        self.url = f"http://127.0.0.1:{self._server.server_port}/school/course/"
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def mend(self):
        """End every fault, and let go of what was held."""
        faults, self.faults = self.faults, {}
        for fault in faults.values():
            if isinstance(fault, threading.Event):
                fault.set()

    def stop(self):
        self.mend()
        self._server.shutdown()
        self._server.server_close()
