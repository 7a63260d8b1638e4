import json
import pathlib
import re
import socket
import subprocess
import unittest

from clients import PROGRAM, Server, WebSocket, WorldTest, request, result_of


class Protocol(WorldTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.server = cls.serve("--no-render", "--set", "life=off")

    def test_only_the_token_lets_a_request_in(self):
        server, body = self.server, json.dumps(request("world.info"))
        self.assertRegex(server.url, r"^http://127\.0\.0\.1:\d+/\?token=[0-9a-f]{32}$")
        self.assertEqual(server.http(body)[0], 200)
        self.assertEqual(server.http(body, "/rpc?x=1&token=" + server.token, Authorization=None)[0], 200)
        self.assertEqual(server.http(None, "/?token=" + server.token, "GET", Authorization=None)[0], 200)
        for token in (None, "Bearer", "Bearer " + server.token[:-1], "Bearer " + server.token + "0", server.token):
            self.assertEqual(server.http(body, Authorization=token)[0], 401, token)
        self.assertEqual(server.http(None, "/", "GET", Authorization=None)[0], 401)
        with WebSocket(server, token="") as refused:
            self.assertEqual(refused.status, 401)
        self.assertEqual(server.http(None, f"/{server.token}/../../test.world", "GET")[0], 404)
        self.assertEqual(server.http(None, "/rpc", "GET")[0], 405)

    def test_a_foreign_host_or_origin_is_refused(self):
        server, body = self.server, json.dumps(request("world.info"))
        here = f"localhost:{server.port}"
        self.assertEqual(server.http(body, Host=here, Origin="http://" + here)[0], 200)
        for host in (f"example.invalid:{server.port}", "localhost", f"127.0.0.1:{server.port}.example.invalid"):
            self.assertEqual(server.http(body, Host=host)[0], 403, host)
        for origin in ("null", "https://" + here, "http://localhost:1", "http://example.invalid"):
            self.assertEqual(server.http(body, Origin=origin)[0], 403, origin)
            with WebSocket(server, origin=origin) as refused:
                self.assertEqual(refused.status, 403)

    def test_each_start_has_its_own_token_and_a_port_in_use_is_named(self):
        with Server("serve", self.world, "--no-render") as other:
            self.assertNotEqual(other.token, self.server.token)
        second = subprocess.run([PROGRAM, "serve", self.world, "--port", str(self.server.port), "--json"],
                                capture_output=True, text=True)
        self.assertEqual(second.returncode, 1)
        self.assertIn(f"port {self.server.port}", json.loads(second.stdout)["error"])

    def test_bad_calls_get_the_standard_errors(self):
        good = request("world.info")
        for message, code in [
            ('{"jsonrpc": "2.0", "method"', -32700), (b'"\xff"', -32700), ("", -32700), ("[1e999]", -32700),
            ([], -32600), ("7", -32600), ({**good, "jsonrpc": "1.0"}, -32600), ({**good, "method": 1}, -32600),
            ({**good, "id": []}, -32600), ({**good, "params": "x"}, -32600), ([good] * 257, -32600),
            ("[" * 500_000, -32600), ({**good, "params": {str(key): 0 for key in range(257)}}, -32600),
            (request("world.nothing"), -32601),
            (request("world.info", extra=1), -32602), (request("quality.set"), -32602),
            (request("environment.set", hour=25), -32602), (request("environment.set", weather="snow"), -32602),
            (request("world.sectors", count=1.5), -32602), (request("nodes.list", near=[0, 0]), -32602),
            (request("player.teleport", position=[0, 0, 20000]), -32602), ({**good, "params": [1]}, -32602),
            (request("camera.capture"), -32000), (request("subscribe", topic="pools"), -32000),
        ]:
            with self.subTest(str(message)[:80]):
                self.assertEqual(self.server.post(message)["error"]["code"], code)
        self.assert_refused(-32602, r"'near\[2\]' must be a number", self.server.call, "nodes.list", near=[0, 0, "1"])
        self.assertIn("result", self.server.post({**good, "id": '\\"' + "[" * 100}), "brackets in text are no nesting")

    def test_batches_notifications_and_positions(self):
        note = {"jsonrpc": "2.0", "method": "environment.set", "params": [7.5, "fog"]}
        self.assertEqual(self.server.http(json.dumps([note, {**note, "method": "unknown"}])), (204, b""))
        answers = self.server.post([request("environment.set", "a"), 1, {**note, "params": [9]},
                                    request("environment.set", None)])
        self.assertEqual(len(answers), 3)
        self.assertIn({"jsonrpc": "2.0", "id": "a", "result": {"hour": 7.5, "weather": "fog"}}, answers)
        self.assertIn({"jsonrpc": "2.0", "id": None, "result": {"hour": 9, "weather": "fog"}}, answers)

    def test_a_message_past_the_limit_is_refused(self):
        padded = json.dumps(request("world.info")).ljust(1_000_000)
        self.assertEqual(self.server.http(padded)[0], 200)
        self.assertEqual(self.server.http(padded + " ")[0], 413)
        with WebSocket(self.server) as client:
            client.send("x" * 1_000_000)
            self.assertEqual(client.receive(), 1009)
        with socket.create_connection(("127.0.0.1", self.server.port)) as raw:
            raw.sendall(b"no HTTP at all\r\n\r\n")
            self.assertTrue(raw.recv(100).startswith(b"HTTP/1.1 400"))

    def test_a_flood_is_slowed_and_every_call_is_answered(self):
        with Server("serve", self.world, "--no-render", "--lockstep") as server, WebSocket(server) as client:
            codes = set()
            while -32005 not in codes:
                for _ in range(8):
                    client.send([request("x", number) for number in range(256)])
                for answers in [client.receive() for _ in range(8)]:
                    self.assertEqual([answer["id"] for answer in answers], list(range(256)))
                    codes |= {answer["error"]["code"] for answer in answers}
            self.assertEqual(codes, {-32601, -32005})

    def test_the_document_and_the_manual_name_the_same_methods_and_parameters(self):
        document = self.server.call("rpc.discover")
        self.assertRegex(document["openrpc"], r"^1\.\d+\.\d+$")
        manual = (pathlib.Path(__file__).parents[2] / "docs/remote.md").read_text()
        section = manual.split("## Methods")[1].split("\n## ")[0]
        rows = [row.split("|")[1:3] for row in section.splitlines() if row.startswith("| `")]
        listed = {name: re.findall("`(.*?)`", given) for names, given in rows for name in re.findall("`(.*?)`", names)}
        described = {method["name"]: [one["name"] for one in method["params"]] for method in document["methods"]}
        self.assertEqual(set(listed) | {"rpc.discover"}, set(described))
        for name, parameters in listed.items():
            if name not in ("camera.set", "unsubscribe"):
                self.assertEqual(parameters, described[name], name)

    def test_each_topic_tells_of_the_running_game(self):
        with WebSocket(self.server) as client:
            self.assert_refused(-32602, "no topic", client.call, "subscribe", topic="weather")
            for topic in ("pools", "sectors", "frames", "jobs", "scripts"):
                client.call("subscribe", topic=topic, interval=0.05)
            pools = {pool["name"]: pool for pool in client.next_of("pools")["pools"]}
            self.assertEqual((pools["ui"]["parent"], pools["ui"]["budget"]), ("cpu", 55_000_000))
            self.assertGreater(pools["streaming"]["bytes"], 0)
            sectors = client.next_of("sectors")
            self.assertIn(self.server.call("nodes.list", limit=1)[0]["sector"], sectors["attached"])
            self.assertEqual(sectors["failed"], [])
            zones = {zone[0] for thread in client.next_of("jobs")["threads"] for zone in thread["zones"]}
            self.assertLessEqual({"frame", "frame.direct"}, zones)
            self.assertTrue(any(one["file"].endswith("quest.cpp") for one in client.next_of("scripts")["scripts"]))
            self.assertGreater(max(client.next_of("frames")["cpu_ms"]), 0)

    def test_frames_go_on_beside_stalled_and_vanished_clients(self):
        with WebSocket(self.server) as stalled, WebSocket(self.server) as watching:
            for topic in ("pools", "frames", "jobs"):
                stalled.send(request("subscribe", topic=topic, interval=0))
            with WebSocket(self.server) as vanishing:
                vanishing.send(request("subscribe", topic="frames", interval=0))
                vanishing.send(request("nodes.list", radius=1000, limit=10_000))
            watching.call("subscribe", topic="frames", interval=0.1)
            first = watching.next_of("frames")["step"]
            while watching.next_of("frames")["step"] < first + 240:
                pass
            # What it missed was not kept for it.
            stalled.send(request("clock.set", "end", lockstep=False))
            steps = []
            while (message := stalled.receive()).get("id") != "end":
                steps += [message["params"]["step"]] if message.get("method") == "frames" else []
            self.assertLess(max(steps[:-2]), result_of(message)["step"] - 60)


if __name__ == "__main__":
    unittest.main()
