"""Who may ask: the Host and Origin checks against web pages, and the three tokens."""

from collections.abc import Mapping
from hmac import compare_digest
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers

from blockwright.shell.access import ROLES, Role
from blockwright.shell.problems import Refusal
from blockwright.shell.settings import Settings


class Guard:
    def __init__(self, settings: Settings, tokens: Mapping[Role, str]) -> None:
        self._tokens = {role: token.encode() for role, token in tokens.items()}
        if settings.operator_token:
            self._tokens["operator"] = settings.operator_token.get_secret_value().encode()
        self._names = {
            name.lower() for name in ("localhost", settings.host, *settings.allowed_hosts)
        }

    def admit(self, headers: Headers, least: Role) -> None:
        self._check_place(headers)
        scheme, _, token = headers.get("authorization", "").partition(" ")
        shown = token.strip().encode() if scheme.lower() == "bearer" else b""
        held = [
            ROLES.index(role) for role, key in self._tokens.items() if compare_digest(key, shown)
        ]
        if not held:
            raise Refusal(
                "UNAUTHORIZED",
                "Send the header `Authorization: Bearer TOKEN`. The tokens are agent.token, "
                "operator.token and viewer.token in the data folder of this serve.",
            )
        if max(held) < ROLES.index(least):
            role = ROLES[max(held)]
            raise Refusal("FORBIDDEN", f"This needs the {least} token, not the {role} token.")

    def _check_place(self, headers: Headers) -> None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not self._is_ours(host):
            raise Refusal(
                "FORBIDDEN", "The Host header is not a name of this serve. See allowed_hosts."
            )
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            raise Refusal("FORBIDDEN", "Web pages of another origin may not call this serve.")

    def _is_ours(self, host: str) -> bool:
        """DNS rebinding needs a name, so a plain IP address is safe."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or bool(ip_address(name))
        except ValueError:
            return False
