"""Opening the server's port, and the addresses at which it can be reached."""

import errno
import os
import socket
from ipaddress import ip_address

import psutil

LOOPBACK = "127.0.0.1"


class CannotServeError(Exception):
    """The page cannot be served. The message says why, and what to do."""


def listen(port: int, *, lan: bool) -> socket.socket:
    """A listening socket, on any free port if `port` is 0."""
    try:
        return socket.create_server(("0.0.0.0" if lan else LOOPBACK, port))
    except OSError as error:
        why = os.strerror(error.errno or 0).lower()
        if error.errno == errno.EADDRINUSE:
            why = "another program is using it"
        mend = "Give another --port, or leave it out to use any free one."
        raise CannotServeError(f"Port {port} cannot be used: {why}. {mend}") from None


def lan_hosts() -> list[str]:
    """This machine's addresses on its networks, the likeliest to be the table's Wi-Fi first."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        ip_address(each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET
    ]
    hosts = [str(each) for each in found if not (each.is_loopback or each.is_link_local)]
    if not hosts:
        raise CannotServeError("This machine is on no network. Join the players’ Wi-Fi first.")
    # Home routers give out 192.168; containers and VPNs mostly use the other private ranges.
    return sorted(hosts, key=lambda host: (not host.startswith("192.168."), host[:3] != "10."))
