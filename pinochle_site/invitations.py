"""A link for other people's phones: its secret, its full address and its QR code."""

import socket
from ipaddress import ip_address
from string import ascii_lowercase, digits
from typing import NamedTuple

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host
from django.utils.crypto import get_random_string
from django.utils.safestring import SafeString

SECRET_LENGTH = 22  # 113 bits, with no sign or capital for a messaging app to spoil
EVERY_ADDRESS = ("0.0.0.0", "::")


class Invitation(NamedTuple):
    link: str
    reaches_others: bool  # or else only this computer can open it

    @property
    def qr_code(self) -> SafeString:
        code = segno.make(self.link, micro=False)
        return SafeString(code.svg_inline(omitsize=True, svgclass=None, lineclass=None))


def new_secret() -> str:
    return get_random_string(SECRET_LENGTH, ascii_lowercase + digits)


def invitation(request: HttpRequest, path: str) -> Invitation:
    """Whoever runs the site opens it as 127.0.0.1, which on a phone would be the phone itself."""
    name, port = split_domain_port(request.get_host())
    if not _is_this_computer(name):
        return Invitation(request.build_absolute_uri(path), True)
    if settings.PUBLIC_ORIGIN:
        public, _port = split_domain_port(settings.PUBLIC_ORIGIN.partition("//")[2])
        return Invitation(settings.PUBLIC_ORIGIN + path, not _is_this_computer(public))
    open_to_all = request.META.get("SERVER_NAME") in EVERY_ADDRESS
    if open_to_all and (own := home_address()) and validate_host(own, settings.ALLOWED_HOSTS):
        return Invitation(f"{request.scheme}://{own}{port and ':'}{port}{path}", True)
    return Invitation(request.build_absolute_uri(path), False)


def home_address() -> str:
    """This computer's address on its network, or "". Choosing a route sends nothing."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(("192.0.2.1", 9))  # reserved for documentation: it takes the usual route
            address: str = probe.getsockname()[0]
    except OSError:
        return ""
    return "" if _is_this_computer(address) else address


def _is_this_computer(name: str) -> bool:
    try:
        address = ip_address(name.strip("[]"))
    except ValueError:
        return name == "localhost" or name.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
