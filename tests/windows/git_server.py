"""Runs git for git.c, with paths spelt as Git for Windows takes and prints them.

It prints its port on the loopback interface, and serves until it is killed.
"""

import os
import re
import select
import socket
import socketserver
import struct
import subprocess


def unix_path(word: str) -> str:
    # Git for Windows refuses a path that starts with \\\\?\\, so that is left as it is.
    return word[2:].replace("\\", "/") if word.startswith("Z:") else word


def read_word(client: socket.socket) -> str:
    word = b""
    while (byte := client.recv(1)).strip(b"\0"):
        word += byte
    return unix_path(word.decode())


class Relay(socketserver.BaseRequestHandler):
    def handle(self) -> None:
        client: socket.socket = self.request
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        folder, *arguments = iter(lambda: read_word(client), "")
        git = subprocess.Popen(
            ["git", *arguments], cwd=folder, stdin=client.fileno(), stdout=subprocess.PIPE, stderr=subprocess.PIPE
        )
        assert git.stdout and git.stderr
        streams = {git.stdout.fileno(): 1, git.stderr.fileno(): 2}
        while streams:
            pipe = select.select(list(streams), [], [])[0][0]
            chunk = os.read(pipe, 1 << 15)
            if "rev-parse" in arguments:
                chunk = re.sub(rb"(?m)^/", b"Z:/", chunk)
            if chunk:
                client.sendall(struct.pack("<ii", streams[pipe], len(chunk)) + chunk)
            else:
                del streams[pipe]
        client.sendall(struct.pack("<ii", 0, git.wait()))


class Server(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def handle_error(self, request: object, client_address: object) -> None:
        """spvreg kills a git that it no longer needs. Any other failure shows in what it prints."""


with Server(("127.0.0.1", 0), Relay) as server:
    print(server.server_address[1], flush=True)
    server.serve_forever()
