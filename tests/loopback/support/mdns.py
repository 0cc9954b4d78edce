"""The rest of the local network, for the discovery tests. Run it only in a namespace of theirs."""

import random
import socket
import sys
import time

from zeroconf import ServiceBrowser, ServiceInfo, ServiceStateChange, Zeroconf

SERVICE = "_ttt._tcp.local."
GROUP = ("224.0.0.251", 5353)
QUERY = b"\0\0\0\0\0\1\0\0\0\0\0\0\4_ttt\4_tcp\5local\0\0\x0c\0\1"


def browse(own):
    """Prints each game that python-zeroconf resolves, and each that it sees go."""

    def report(zeroconf, service_type, name, state_change):
        if state_change is ServiceStateChange.Added:
            info = zeroconf.get_service_info(service_type, name, timeout=20_000)
            text = " ".join(sorted(f"{k.decode()}={v.decode()}" for k, v in info.properties.items()))
            print("added", info.parsed_addresses()[0], info.port, text, flush=True)
        elif state_change is ServiceStateChange.Removed:
            print("removed", flush=True)

    ServiceBrowser(Zeroconf(interfaces=[own]), SERVICE, handlers=[report])
    sys.stdin.read()


def advertise(own):
    """Has python-zeroconf offer a game whose host has a hostile name."""
    text = {"name": "Eve\x1b[2J\n\u202e", "machine": "cellar", "board": "nonsense"}
    addresses = [socket.inet_aton(own)]
    info = ServiceInfo(SERVICE, f"Eve.{SERVICE}", 4000, properties=text, addresses=addresses)
    Zeroconf(interfaces=[own]).register_service(info)
    print("advertising", flush=True)
    sys.stdin.read()


def group_member(own):
    member = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    member.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    member.bind(GROUP)
    interface = socket.inet_aton(own)
    membership = socket.inet_aton(GROUP[0]) + interface
    member.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, membership)
    member.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, interface)
    member.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_LOOP, 0)
    return member


def flood(own):
    """Sends queries, whole and garbled, for a second. Prints how many answers came meanwhile."""
    member, rng = group_member(own), random.Random(1)
    member.setblocking(False)
    answers, end = 0, time.monotonic() + 1
    while time.monotonic() < end:
        garbled = bytearray(QUERY)
        garbled[rng.randrange(len(QUERY))] = rng.randrange(256)
        try:
            for packet in QUERY, garbled, rng.randbytes(rng.randrange(1400)):
                member.sendto(packet, GROUP)
            member.recv(9000)
            answers += 1
        except BlockingIOError:
            pass
    print("answers:", answers, flush=True)


def listen(own):
    """Prints the sender and the bytes of every packet."""
    member = group_member(own)
    print("listening", flush=True)
    while True:
        packet, (sender, _) = member.recvfrom(9000)
        print(sender, packet, flush=True)


def hog(own):
    """Takes the port, and shares it with nobody."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as taken:
        taken.bind((own, GROUP[1]))
        print("bound", flush=True)
        sys.stdin.read()


globals()[sys.argv[1]](sys.argv[2])
