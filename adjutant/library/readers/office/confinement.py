"""Starts a program that can reach no network, and can use only so much time, disk and memory.

    python -I confinement.py SECONDS FILE_BYTES MEMORY_BYTES PROGRAM [ARGUMENT ...]

The kernel holds the program and all its children to this, whatever their settings. It needs no privileges.
"""

import ctypes
import errno
import os
import resource
import socket
import sys

# From seccomp.h.
_ALLOW, _FAIL_WITH, _NOT_EQUAL = 0x7FFF0000, 0x00050000, 1


class _Comparison(ctypes.Structure):
    _fields_ = (("argument", ctypes.c_uint), ("operator", ctypes.c_int), ("values", ctypes.c_uint64 * 2))


def _forbid_network() -> None:
    """LibreOffice talks to itself through a Unix socket, so that one kind stays."""
    seccomp = ctypes.CDLL("libseccomp.so.2")
    seccomp.seccomp_init.restype = ctypes.c_void_p
    rules = ctypes.c_void_p(seccomp.seccomp_init(_ALLOW))
    call = seccomp.seccomp_syscall_resolve_name(b"socket")
    other_kinds = _Comparison(0, _NOT_EQUAL, (socket.AF_UNIX, 0))
    status = seccomp.seccomp_rule_add_array(rules, _FAIL_WITH | errno.EACCES, call, 1, ctypes.byref(other_kinds))
    if status := status or seccomp.seccomp_load(rules):
        raise OSError(-status, "seccomp cannot shut the network off")


def main(seconds: str, size: str, memory: str, *command: str) -> None:
    _forbid_network()
    # The limit on processor time also ends a program whose parent was killed.
    for kind, most in ((resource.RLIMIT_CPU, seconds), (resource.RLIMIT_FSIZE, size), (resource.RLIMIT_CORE, "0")):
        resource.setrlimit(kind, (int(most), int(most)))
    # The parent's own cap is only a soft limit.
    if (hard := resource.getrlimit(resource.RLIMIT_DATA)[1]) == resource.RLIM_INFINITY or hard > int(memory):
        hard = int(memory)
    resource.setrlimit(resource.RLIMIT_DATA, (hard, hard))
    os.execv(command[0], command)


if __name__ == "__main__":
    main(*sys.argv[1:])
