"""A keep-alive HTTP client that does as little as it can, since its own time would flatter every ratio."""

import gzip
import re
import socket
from dataclasses import dataclass
from time import perf_counter


@dataclass
class Answer:
    status: int
    head: str
    body: bytes
    seconds: float

    @property
    def content(self):
        return gzip.decompress(self.body) if self.body.startswith(b"\x1f\x8b") else self.body

    @property
    def text(self):
        return self.content.decode()

    def header(self, name):
        return re.search(rf"(?im)^{name}: *(.*?)\r?$", self.head)[1]


class Client:
    def __init__(self, port):
        self.port = port
        self.paths = set()
        self.last_used = 0

    def _connect(self):
        self.socket = socket.create_connection(("127.0.0.1", self.port), timeout=300)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def send(self, path, headers=None, body=None, method="POST"):
        # The server closes an idle connection.
        if perf_counter() > self.last_used + 5:
            self._connect()
        self.paths.add(path.partition("?")[0])
        lines = [f"{'GET' if body is None else method} {path} HTTP/1.1", "Host: 127.0.0.1", "Accept-Encoding: gzip"]
        lines += [f"{name}: {value}" for name, value in (headers or {}).items()]
        if body is not None:
            lines.append(f"Content-Length: {len(body)}")
        request = "\r\n".join([*lines, "", ""]).encode() + (body or b"")
        started = perf_counter()
        self.socket.sendall(request)
        head, content = self._receive_answer()
        self.last_used = perf_counter()
        if b"chunked" in head:
            content = _without_chunk_marks(content)
        answer = Answer(status=int(head[9:12]), head=head.decode(), body=content, seconds=self.last_used - started)
        assert answer.status < 400, (path, answer.status, re.findall('class="refusal.*|"error.*', answer.text))
        return answer

    def _receive_answer(self):
        received = self._receive()
        while b"\r\n\r\n" not in received:
            received += self._receive()
        head, _, start = received.partition(b"\r\n\r\n")
        content = bytearray(start)
        if length := re.search(rb"(?i)content-length: (\d+)", head):
            while len(content) < int(length[1]):
                content += self._receive()
        elif b"chunked" in head:
            while not content.endswith(b"0\r\n\r\n"):
                content += self._receive()
        return head, bytes(content)

    def _receive(self):
        received = self.socket.recv(1 << 18)
        assert received, "the server closed the connection"
        return received


def _without_chunk_marks(chunks):
    size, _, rest = chunks.partition(b"\r\n")
    length = int(size, 16)
    return rest[:length] + _without_chunk_marks(rest[length + 2 :]) if length else b""
