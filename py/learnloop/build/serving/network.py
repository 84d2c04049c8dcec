"""Opening `learnloop serve` to a classroom's network."""

import argparse
import socket

THIS_COMPUTER, EVERY_NETWORK = "127.0.0.1", "0.0.0.0"


def add_argument(serving: argparse.ArgumentParser) -> None:
    serving.add_argument(
        "--network",
        nargs="?",
        const=EVERY_NETWORK,
        default=THIS_COMPUTER,
        type=lambda given: given or THIS_COMPUTER,  # to a socket, "" would mean every network
        metavar="ADDRESS",
        help="let other devices open the course: on every network, or at this computer's ADDRESS",
    )


def own_address(host: str, port: int, path: str) -> str:
    return f"http://{THIS_COMPUTER if host == EVERY_NETWORK else host}:{port}{path}"


def invite(host: str, port: int, path: str) -> None:
    """If other devices can reach the server, say so, and where."""
    if host.startswith("127.") or host == "localhost":
        return
    names = _own_addresses() if host == EVERY_NETWORK else [host]
    where = " or ".join(f"http://{name}:{port}{path}" for name in names)
    print(
        f"Anyone on the network can open it, answer keys included, at {where}\n"
        f"If that fails, use this computer's IP address, and let port {port} through its firewall.",
        flush=True,
    )


def _own_addresses() -> list[str]:
    name = socket.gethostname()
    try:
        found = socket.gethostbyname_ex(name)[2]
    except OSError:
        found = []
    return [each for each in found if not each.startswith("127.")] or [
        f"{name.split('.')[0]}.local"
    ]
