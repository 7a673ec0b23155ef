"""slow_clients.py URL COUNT: begins so many requests, finishes none, and prints a line."""

import contextlib
import signal
import socket
import sys
import urllib.parse

BEGINNINGS = [
    b"",
    b"GET /health HTTP/1.1\r\nHost: ",
    b"POST /v1/vision/face HTTP/1.1\r\nHost: test\r\nContent-Length: 100000\r\n\r\nimage=",
]


def main() -> None:
    port = urllib.parse.urlsplit(sys.argv[1]).port
    connections = []
    for index in range(int(sys.argv[2])):
        connections.append(socket.create_connection(("127.0.0.1", port)))
        with contextlib.suppress(ConnectionError):
            connections[-1].sendall(BEGINNINGS[index % len(BEGINNINGS)])
    print("connected", flush=True)
    signal.pause()


if __name__ == "__main__":
    main()
