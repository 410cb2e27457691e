"""The server's sockets."""

import errno
import socket
from dataclasses import dataclass

from adjutant.errors import AdjutantError


@dataclass(frozen=True)
class Address:
    """Where a listener binds, as `--host` and `--port` or `--public` give it."""

    host: str
    port: int

    @classmethod
    def parse(cls, text: str) -> "Address":
        host, _, port = text.rpartition(":")
        if not (host and port.isdecimal() and int(port) < 2**16):
            raise AdjutantError(f"{text} is not an address such as 127.0.0.1:8080.")
        return cls(host.strip("[]"), int(port))

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def reserve(address: Address) -> socket.socket:
    """Bind before training and loading, so that a port in use is reported at once. `listen` lets callers in."""
    listener = socket.socket(socket.AF_INET6 if ":" in address.host else socket.AF_INET)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((address.host, address.port))
    except OSError as error:
        listener.close()
        raise _unusable(address, error) from error
    return listener


def listen(listener: socket.socket) -> None:
    try:
        listener.listen()
    except OSError as error:
        raise _unusable(address_of(listener), error) from error


def address_of(listener: socket.socket) -> Address:
    return Address(*listener.getsockname()[:2])


def _unusable(address: Address, error: OSError) -> AdjutantError:
    if error.errno == errno.EADDRINUSE:
        return AdjutantError(
            f"Port {address.port} is already in use on {address.host}. "
            "Stop the program that uses it, or choose another with --port or --public."
        )
    return AdjutantError(f"Cannot listen on {address}: {error.strerror}. Choose another address or port.")
