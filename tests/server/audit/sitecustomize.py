"""Records every address that a Python process looks up or sends to, from before its first import."""

import json
import os
import sys


def record(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.sendmsg") and isinstance(arguments[1], tuple):
        write(arguments[1][0])
    elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
        write(arguments[0])


def write(host):
    with open(os.environ["SOCKET_AUDIT"], "a") as file:  # noqa: PTH123
        file.write(json.dumps({"pid": os.getpid(), "host": host}, default=bytes.decode) + "\n")


write(None)
sys.addaudithook(record)
