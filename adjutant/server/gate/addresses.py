"""A rate for each caller's address, where anyone can have a new conversation and so a new rate of their own."""

from ipaddress import ip_address

from sanic import Request

from adjutant.server.gate.limits import RateLimit
from adjutant.server.settings import ServerSettings

# A camp shares one address.
USERS_AN_ADDRESS = 10


class AddressLimit:
    """Stops one caller from escaping a user's rate by opening many conversations."""

    def __init__(self, settings: ServerSettings) -> None:
        self.per_minute = settings.rate_limit * USERS_AN_ADDRESS
        self._rate = RateLimit(self.per_minute)
        self._proxies = settings.listed_proxies

    def allows(self, request: Request) -> bool:
        # A proxy adds its caller's address last. Whatever stands before that is the caller's own word.
        forwarded = ",".join(request.headers.getall("x-forwarded-for", ())).rpartition(",")[2].strip()
        return self._rate.allows(forwarded if forwarded and self._is_proxy(request.ip) else request.ip)

    def _is_proxy(self, host: str) -> bool:
        try:
            address = ip_address(host)
        except ValueError:
            return False
        return address.is_loopback or any(address in network for network in self._proxies)
