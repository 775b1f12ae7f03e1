"""No test here opens a socket on any address but 127.0.0.1; the others are mocked."""

import errno
import socket
from unittest import mock

import pytest

from tracker.core.refusal import Refusal
from tracker.web import address
from tracker.web.address import Address


@pytest.fixture
def sockets(monkeypatch):
    """Stands in for the whole socket module, on a machine whose address is 192.168.1.20."""
    fake = mock.MagicMock(AF_INET=socket.AF_INET, SOCK_DGRAM=socket.SOCK_DGRAM)
    fake.probe = fake.socket.return_value.__enter__.return_value
    fake.socket.return_value.__exit__.return_value = False
    fake.probe.getsockname.return_value = ("192.168.1.20", 50_000)
    fake.create_server.return_value.getsockname.return_value = ("", 8123)
    monkeypatch.setattr(address, "socket", fake)
    return fake


def test_finding_the_address_sends_no_packet_and_looks_up_no_name(sockets):
    assert address.own_host() == "192.168.1.20"
    assert [call[0] for call in sockets.method_calls if "." not in call[0]] == ["socket"]
    sockets.socket.assert_called_once_with(socket.AF_INET, socket.SOCK_DGRAM)
    assert sockets.probe.method_calls == [mock.call.connect(("192.0.2.1", 9)), mock.call.getsockname()]


@pytest.mark.parametrize(("host", "bound"), [("", "192.168.1.20"), ("0.0.0.0", "0.0.0.0")])
def test_the_link_has_the_address_that_was_found(sockets, host, bound):
    assert address.listen(Address(host)).address == ("192.168.1.20", 8123)
    assert sockets.create_server.call_args.args == ((bound, 0),)


def test_with_no_network_it_says_what_to_do(sockets):
    sockets.probe.connect.side_effect = OSError(errno.ENETUNREACH, "Network is unreachable")
    with pytest.raises(Refusal, match="Join the table's Wi-Fi"):
        address.listen(Address())


@pytest.mark.parametrize(
    ("number", "cause"),
    [(errno.EADDRNOTAVAIL, "not an address of this machine"), (errno.EACCES, "above 1023")],
)
def test_an_address_that_cannot_be_had_names_its_cause(sockets, number, cause):
    sockets.create_server.side_effect = OSError(number, "")
    with pytest.raises(Refusal, match=cause):
        address.listen(Address("192.168.1.99", 80))


def test_a_port_in_use_is_refused_if_asked_for_and_passed_over_if_only_remembered():
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        with pytest.raises(Refusal, match=f"127.0.0.1:{port}: that port is in use"):
            address.listen(Address("127.0.0.1", port))
        listener = address.listen(Address("127.0.0.1"), last_port=port)
        listener.socket.close()
        assert listener.address.port not in (0, port)


@pytest.mark.parametrize(
    ("text", "meant"),
    [("8000", ("", 8000)), (":0", ("", 0)), ("Den.local:80", ("den.local", 80)), ("[::1]:81", ("::1", 81))],
)
def test_addresses(text, meant):
    assert address.parse(text) == meant


@pytest.mark.parametrize("text", ["Ford", "a:b", "host:65536", "host:-1", "http://x:1", "é:1", "x:٣"])
def test_what_is_no_address(text):
    with pytest.raises(Refusal, match="give HOST:PORT"):
        address.parse(text)
