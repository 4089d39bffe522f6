"""What `serve` tells the host, and when."""

import re
import signal
import socket
import subprocess
from types import SimpleNamespace

import ifaddr
import psutil
import pytest

from tests.live_server import WARROOM, free_port, warroom
from warroom.cli import serving
from warroom.engine.refusal import Refusal


def plug_in(monkeypatch, adapters, switched_off=()):
    """The machine then has these adapters, each a name and an address."""
    made = [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in adapters.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: made)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {name: SimpleNamespace(isup=False) for name in switched_off})


@pytest.mark.parametrize(
    "adapters",
    [
        {"lo": "127.0.0.1", "vboxnet0": "192.168.56.1", "docker0": "172.17.0.1", "wlp3s0": "10.0.0.7"},
        {"tun0": "192.168.255.6", "wg0": "10.8.0.2", "virbr0": "192.168.122.1", "eth0": "10.0.0.7"},
        {"utun4": "192.168.200.2", "bridge100": "192.168.64.1", "en0": "10.0.0.7"},
        {"eth0": "192.168.1.9", "wlan0": "10.0.0.7"},
        {"tailscale0": "100.64.0.3", "wlan0": "169.254.3.3", "enp0s25": "10.0.0.7"},
        {
            "VirtualBox Host-Only Ethernet Adapter": "192.168.99.1",
            "Microsoft Wi-Fi Direct Virtual Adapter": "192.168.137.1",
            "TAP-Windows Adapter V9": "192.168.30.4",
            "Intel(R) Wi-Fi 6 AX201 160MHz": "10.0.0.7",
        },
    ],
)
def test_lan_prefers_the_network_that_phones_are_on(monkeypatch, adapters):
    plug_in(monkeypatch, adapters)
    assert serving.choose_address(None)[0] == "10.0.0.7"


def test_the_host_is_shown_the_other_addresses_and_may_choose_one(monkeypatch):
    plug_in(monkeypatch, {"wlan0": "10.0.0.7", "eth0": "192.168.1.9", "wlan1": "192.168.2.2"}, switched_off=["wlan1"])
    assert serving.choose_address(None) == ("10.0.0.7", ["192.168.1.9 (eth0)"])
    assert serving.choose_address("192.168.1.9") == ("192.168.1.9", ["10.0.0.7 (wlan0)"])
    with pytest.raises(Refusal, match=r"10.0.0.8 is not an address of this computer, which has 10.0.0.7 \(wlan0\)"):
        serving.choose_address("10.0.0.8")


def test_an_address_needs_lan(tmp_path):
    assert warroom("serve", "--data", tmp_path, "--address", "127.0.0.1").stderr == "--address goes with --lan.\n"


def heed_hangups():
    """The tests themselves may be running under nohup."""
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


def test_the_link_works_as_soon_as_it_is_printed_and_closing_the_terminal_stops_the_server(tmp_path):
    command = [WARROOM, "serve", "--data", tmp_path, "--port", str(free_port())]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, preexec_fn=heed_hangups) as server:
        try:
            port = re.fullmatch(r"Warroom is at http://127.0.0.1:(\d+)/\n", server.stdout.readline())[1]
            socket.create_connection(("127.0.0.1", port)).close()
            server.send_signal(signal.SIGHUP)
            assert server.wait(60) == 0
        finally:
            server.kill()
