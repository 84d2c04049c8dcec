"""Build the course and open it (the default)."""

import argparse
import sys
import threading
import webbrowser
from http.server import ThreadingHTTPServer

from learnloop.build.commands import add_course_arguments
from learnloop.build.places import BuildError
from learnloop.build.serving import network
from learnloop.build.serving.hosting import Files, hosted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8000, help="default 8000; 0 takes a free one")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--watch", action="store_true", help="build again at every change")
    network.add_argument(parser)
    add_course_arguments(parser)


class _Server(ThreadingHTTPServer):
    request_queue_size = 64
    allow_reuse_address = sys.platform != "win32"  # there it would let us take a busy port

    def handle_error(self, request: object, client_address: object) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a tab that closed is no news
            raise


def run(options: argparse.Namespace) -> None:
    port = options.port
    try:
        server = _Server((options.network, port), Files)
    except (OSError, OverflowError) as error:
        reason = getattr(error, "strerror", None) or "no such port"
        raise BuildError(
            f"Cannot use port {port} of {options.network} ({reason}). Choose another with --port."
        ) from None
    with server, hosted(options) as (handler, path):
        server.RequestHandlerClass = handler
        address = network.own_address(options.network, server.server_port, path)
        print(f"learnloop is at {address} (Ctrl+C stops it)", flush=True)
        network.invite(options.network, server.server_port, path)
        if not options.no_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever()
