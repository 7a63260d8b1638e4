"""A server of the test's own, and ways to talk to it."""
import array
import ast
import base64
import http.client
import json
import os
import pathlib
import signal
import socket
import struct
import subprocess
import tempfile
import unittest
import urllib.parse

PROGRAM = os.environ["SPRAWL_PROGRAM"]


class Refused(Exception):
    def __init__(self, error):
        super().__init__(error["message"])
        self.code, self.kind = error["code"], error.get("data", {}).get("code")


def request(method, id=1, **parameters):
    return {"jsonrpc": "2.0", "id": id, "method": method, "params": parameters}


def result_of(response):
    if "error" in response:
        raise Refused(response["error"])
    return response["result"]


def floats_in(text):
    """The shape and the values of a .npy file in Base64."""
    data = base64.b64decode(text)
    start = 10 + struct.unpack_from("<H", data, 8)[0]
    return ast.literal_eval(data[10:start].decode())["shape"], array.array("f", data[start:])


class Server:
    def __init__(self, *arguments, environment=None):
        self.process = subprocess.Popen([PROGRAM, *map(str, arguments)], stdout=subprocess.PIPE, text=True,
                                        env=environment)
        self.url = self.process.stdout.readline().strip()
        parts = urllib.parse.urlsplit(self.url)
        self.port, self.token = parts.port, urllib.parse.parse_qs(parts.query)["token"][0]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        rest = self.process.communicate()[0]
        assert (self.process.returncode, rest) == (0, ""), (self.process.returncode, rest)

    def http(self, body=None, path="/rpc", verb="POST", **headers):
        headers = {"Authorization": "Bearer " + self.token, **headers}
        connection = http.client.HTTPConnection("127.0.0.1", self.port)
        connection.request(verb, path, body, {name: value for name, value in headers.items() if value is not None})
        response = connection.getresponse()
        outcome = response.status, response.read()
        connection.close()
        return outcome

    def post(self, message):
        return json.loads(self.http(message if isinstance(message, (str, bytes)) else json.dumps(message))[1])

    def call(self, method, **parameters):
        return result_of(self.post(request(method, **parameters)))


class WebSocket:
    """As much of RFC 6455 as these tests need."""

    def __init__(self, server, token=None, origin=None):
        self.socket = socket.create_connection(("127.0.0.1", server.port))
        self.socket.sendall((f"GET /rpc?token={server.token if token is None else token} HTTP/1.1\r\n"
                             f"Host: 127.0.0.1:{server.port}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                             "Sec-WebSocket-Key: MDEyMzQ1Njc4OWFiY2RlZg==\r\nSec-WebSocket-Version: 13\r\n"
                             + (f"Origin: {origin}\r\n" if origin else "") + "\r\n").encode())
        self.file = self.socket.makefile("rb")
        self.status = int(self.file.readline().split()[1])
        while self.file.readline().strip():
            pass

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.file.close()
        self.socket.close()

    def send(self, message):
        data = json.dumps(message).encode()
        length = (struct.pack("B", 128 + len(data)) if len(data) < 126 else
                  struct.pack(">BH", 254, len(data)) if len(data) < 65536 else struct.pack(">BQ", 255, len(data)))
        self.socket.sendall(b"\x81" + length + bytes(4) + data)

    def receive(self):
        """The code, if the server closes."""
        kind, length = self.file.read(2)
        if length >= 126:
            length = int.from_bytes(self.file.read(2 if length == 126 else 8), "big")
        data = self.file.read(length)
        return int.from_bytes(data[:2], "big") if kind == 0x88 else json.loads(data)

    def wait_for(self, condition):
        while not condition(message := self.receive()):
            pass
        return message

    def call(self, method, **parameters):
        self.send(request(method, **parameters))
        return result_of(self.wait_for(lambda message: "id" in message))

    def next_of(self, topic):
        return self.wait_for(lambda message: message.get("method") == topic)["params"]


CUBE = {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"doubleSided": True}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 36, "type": "VEC3",
                       "min": [-1, -1, -1], "max": [1, 1, 1]}],
        "bufferViews": [{"buffer": 0, "byteLength": 432}], "buffers": [{"uri": "cube.bin", "byteLength": 432}]}

# A small city; and high above it a cube of 2 m, a lamp, and an entity that looks like the cube.
WORLD = """version = 1
[city]
generate = 0.3
[template.crate]
Body = { motion = "fixed", mass = 30 }
appearance.plain = { model = "cube.gltf" }
[node]
"cube <b>" = { model = "cube.gltf", position = [0, 500, -10], streaming_distance = 200 }
lamp = { type = "light", position = [0, 505, -10], streaming_distance = 200 }
crate = { type = "entity", template = "crate", position = [4, 500, -10], streaming_distance = 200 }
"""


class WorldTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = pathlib.Path(folder.name)
        corners = [[side, u, v][axis:] + [side, u, v][:axis] for axis in range(3) for side in (-1, 1)
                   for u, v in ((-1, -1), (1, -1), (1, 1), (-1, -1), (1, 1), (-1, 1))]
        (cls.folder / "cube.bin").write_bytes(array.array("f", sum(corners, [])).tobytes())
        (cls.folder / "cube.gltf").write_text(json.dumps(CUBE))
        (cls.folder / "world.toml").write_text(WORLD)
        cls.world = cls.folder / "test.world"
        subprocess.run([PROGRAM, "cook", cls.folder / "world.toml", "-o", cls.world, "--no-cache"], check=True,
                       capture_output=True)

    @classmethod
    def serve(cls, *options):
        server = Server("serve", cls.world, *options)
        cls.addClassCleanup(server.stop)
        return server

    def assert_refused(self, code, words, call, *arguments, **parameters):
        with self.assertRaisesRegex(Refused, words) as caught:
            call(*arguments, **parameters)
        self.assertEqual(caught.exception.code, code)

    def assert_near(self, actual, expected, delta):
        self.assertEqual(len(actual), len(expected))
        for one, other in zip(actual, expected):
            self.assertAlmostEqual(one, other, delta=delta, msg=f"{actual} is not {expected}")
