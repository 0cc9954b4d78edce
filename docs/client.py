"""A guest written from protocol.md. It takes the first free square, and leaves at the first offer.

    pip install spake2 noiseprotocol
    python3 client.py MACHINE PORT [PASSWORD]
"""

import os
import socket
import struct
import sys

from noise.connection import Keypair, NoiseConnection
from spake2 import SPAKE2_A

HELLO, WELCOME, MOVE, OFFER, CHAT, RECEIPT, BYE = b"\x10\x11\x13\x15\x17\x18\x19"


def string(data: bytes) -> bytes:
    """A frame has the same form."""
    return struct.pack(">H", len(data)) + data


class Link:
    def __init__(self, machine: str, port: int, password: str) -> None:
        self.socket = socket.create_connection((machine, port))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.incoming = self.socket.makefile("rb")

        spake = SPAKE2_A(password.encode(), idA=b"tttc", idB=b"ttts")
        opening = b"\x01TTT!\x03" + bytes(5) + spake.start()
        self.socket.sendall(string(opening))
        reply = self.read_handshake(0x02)

        self.noise = NoiseConnection.from_name(b"Noise_XXpsk0_25519_ChaChaPoly_BLAKE2s")
        self.noise.set_as_initiator()
        # A client that wants its seat back must keep this key.
        self.noise.set_keypair_from_private_bytes(Keypair.STATIC, os.urandom(32))
        self.noise.set_psks(psk=spake.finish(reply[2:]))
        self.noise.set_prologue(opening + reply)
        self.noise.start_handshake()
        self.socket.sendall(string(b"\x03" + self.noise.write_message()))
        self.noise.read_message(self.read_handshake(0x03)[1:])
        self.socket.sendall(string(b"\x03" + self.noise.write_message()))

    def read_frame(self) -> bytes:
        (length,) = struct.unpack(">H", self.incoming.read(2))
        return self.incoming.read(length)

    def read_handshake(self, kind: int) -> bytes:
        frame = self.read_frame()
        if frame[0] != kind:
            sys.exit(f"refused: {frame.hex()}")
        return frame

    def send(self, kind: int, fields: bytes) -> None:
        self.socket.sendall(string(self.noise.encrypt(bytes([kind]) + fields)))

    def receive(self) -> tuple[int, bytes]:
        message = self.noise.decrypt(self.read_frame())
        return message[0], message[1:]


def is_over(cells: list[int], columns: int, line: int) -> bool:
    """With one square left the game is as good as over, since that move is not sent."""
    marks = {divmod(at, columns): mark for at, mark in enumerate(cells) if mark}
    return cells.count(0) <= 1 or any(
        all(marks.get((row + down * step, column + across * step)) == mark for step in range(line))
        for (row, column), mark in marks.items()
        for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
    )


def play(link: Link) -> None:
    link.send(HELLO, string(b"Python") + b"\x01" + os.urandom(16) + bytes(13))
    kind, fields = link.receive()
    if kind != WELCOME:
        sys.exit("the seat is taken")
    name_end = 2 + struct.unpack_from(">H", fields)[0]
    host = fields[2:name_end].decode()
    columns, rows, line, guest_is_x, *rest = fields[name_end + 8 :]
    cells, rest = rest[: columns * rows], bytes(rest[columns * rows :])

    def turn() -> int:
        return 1 if cells.count(1) == cells.count(2) else 2

    for move in range(struct.unpack_from(">H", rest)[0]):
        cells[rest[2 + 2 * move] + columns * rest[3 + 2 * move]] = turn()

    link.send(CHAT, string(b"Hello from Python"))
    chats = 0
    while True:
        if turn() == (1 if guest_is_x else 2) and not is_over(cells, columns, line):
            row, column = divmod(cells.index(0), columns)
            cells[row * columns + column] = turn()
            link.send(MOVE, bytes([column, row]))
        kind, fields = link.receive()
        if kind == MOVE:
            cells[fields[0] + columns * fields[1]] = turn()
        elif kind == CHAT:
            print(f"{host} says: {fields[2:].decode()}")
            chats += 1
            link.send(RECEIPT, struct.pack(">I", chats))
        elif kind == OFFER:
            return link.send(BYE, b"\x00")
        elif kind == BYE:
            return


if __name__ == "__main__":
    play(Link(sys.argv[1], int(sys.argv[2]), "".join(sys.argv[3:])))
