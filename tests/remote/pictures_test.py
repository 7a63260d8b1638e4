import base64
import json
import math
import os
import pathlib
import shutil
import subprocess
import sys
import unittest

from clients import Server, WebSocket, WorldTest, floats_in, request

SMALL = ["--size", "64x48", "--quality", "low", "--set", "life=off", "--validate"]
FOCAL_PIXELS = 24 / math.tan(math.radians(30))


class Pictures(WorldTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.server = cls.serve("--lockstep", *SMALL)

    def setUp(self):
        self.server.call("camera.set", eye=[0, 500, 0], look=[0, 500, -1], fov=60, size=[64, 48], on_player=False)
        self.server.call("clock.step", count=2)

    def test_a_capture_has_true_depths_and_matrices(self):
        picture = self.server.call("camera.capture", layers=["depth", "normal"], format="npy")
        shape, depths = floats_in(picture["layers"]["depth"])
        self.assertEqual(shape, (48, 64, 1))
        self.assertAlmostEqual(depths[24 * 64 + 32], 9, delta=1e-3)
        self.assertEqual(depths[0], math.inf)
        self.assertEqual(floats_in(picture["layers"]["normal"])[0], (48, 64, 3))
        self.assert_near([row[3] for row in picture["view"]], [0, -500, 0, 1], 1e-4)

        self.server.call("camera.set", size=[40, 20])
        self.server.call("quality.set", quality="medium")
        self.addCleanup(self.server.call, "quality.set", quality="low")
        for format, start in (("png", b"\x89PNG"), ("jpeg", b"\xff\xd8")):
            picture = self.server.call("camera.capture", format=format, settle=1)
            self.assertEqual(picture["size"], [40, 20])
            self.assertTrue(base64.b64decode(picture["layers"]["color"]).startswith(start))

    def add_camera(self, **parameters):
        camera = self.server.call("camera.add", **parameters)["camera"]
        self.addCleanup(self.server.post, request("camera.remove", camera=camera))
        return camera

    def test_an_added_camera_sees_what_the_main_view_does(self):
        same = self.add_camera(eye=[0, 500, 0], look=[0, 500, -1], size=[64, 48])
        above = self.add_camera(eye=[0, 507, -10], look=[0, 500, -10], size=[20, 30])
        pictures = self.server.call("clock.step", capture=[0, same, above], layers=["color", "depth", "instance"],
                                    format="npy")["pictures"]
        self.assertEqual({**pictures[1], "camera": 0}, pictures[0])
        shape, depths = floats_in(pictures[2]["layers"]["depth"])
        self.assertEqual(shape, (30, 20, 1))
        self.assertAlmostEqual(depths[15 * 20 + 10], 6, delta=1e-3)
        self.assertEqual(self.server.call("pick", x=10, y=15, camera=above)["node"]["source"], "cube <b>")

    def test_the_world_streams_round_a_camera_until_it_is_removed(self):
        def has_cube():
            self.server.call("clock.step")
            nodes = self.server.call("nodes.list", near=[0, 500, -10], radius=3)
            return any(node.get("source") == "cube <b>" for node in nodes)

        self.server.call("camera.set", eye=[0, 2, 0], look=[0, 2, -1])
        self.assertFalse(has_cube())
        camera = self.add_camera(eye=[0, 500, 0], look=[0, 500, -1], size=[32, 24])
        self.assertTrue(has_cube())
        self.assertAlmostEqual(self.server.call("pick", x=16, y=12, camera=camera)["position"][2], -9, delta=1e-2)
        self.server.call("camera.remove", camera=camera)
        self.assertFalse(has_cube())
        self.assert_refused(-32602, "no camera", self.server.call, "camera.capture", camera=camera)

    def test_cameras_have_limits_and_no_number_is_used_twice(self):
        place = {"eye": [0, 500, 0], "look": [0, 500, -1], "size": [8, 8]}
        cameras = [self.add_camera(**place) for _ in range(8)]
        self.assert_refused(-32000, "already 8", self.server.call, "camera.add", **place)
        self.server.call("camera.remove", camera=cameras[2])
        self.assert_refused(-32602, "4096", self.server.call, "camera.add", **{**place, "size": [4097, 8]})
        self.assert_refused(-32602, "'eye'", self.server.call, "camera.add")
        self.assert_refused(-32602, "camera", self.server.call, "camera.remove", camera=0)
        last = self.add_camera(**{**place, "size": [5, 3]})
        self.assertNotIn(last, cameras)
        pictures = self.server.call("clock.step", capture=[last, cameras[7]], layers=["depth"])["pictures"]
        self.assertEqual([picture["size"] for picture in pictures], [[5, 3], [8, 8]])

    def test_picking_finds_nodes_entities_and_sky(self):
        hit = self.server.call("pick", x=33, y=22)
        self.assertEqual((hit["node"]["source"], hit["entity"]), ("cube <b>", None))
        self.assert_near(hit["position"], [1.5 * 9 / FOCAL_PIXELS, 500 + 1.5 * 9 / FOCAL_PIXELS, -9], 1e-2)
        hit = self.server.call("pick", x=32 + round(4 / 9 * FOCAL_PIXELS), y=24)
        crate = self.server.call("entity.get", entity="crate")
        self.assertEqual((hit["node"], hit["entity"]["id"]), (None, crate["id"]))
        self.assertIsNone(self.server.call("pick", x=0, y=0))
        self.assert_refused(-32602, "64 by 48", self.server.call, "pick", x=64, y=0)
        self.assert_refused(-32602, "no camera", self.server.call, "pick", x=0, y=0, camera=99)

    def test_the_graph_has_times_and_no_two_live_resources_overlap(self):
        self.server.call("camera.capture")
        with WebSocket(self.server) as client:
            client.call("subscribe", topic="graph")
            graph = client.next_of("graph")
        passes = [one for node in graph["nodes"] for one in node["passes"]]
        self.assertGreater(sum(one.get("ms", 0) for one in passes if one["name"] == "lighting"), 0)
        self.assertTrue(all(before < index for index, node in enumerate(graph["nodes"]) for before in node["after"]))
        self.assertGreater(len(graph["memory"]), 10)
        for index, one in enumerate(graph["memory"]):
            for other in graph["memory"][index + 1:]:
                if other["offset"] < one["offset"] + one["bytes"]:
                    self.assertTrue(one["last_pass"] < other["first_pass"] or other["last_pass"] < one["first_pass"])

    def test_the_example_drives_and_saves_frames(self):
        example = pathlib.Path(__file__).parents[2] / "examples/remote/drive.py"
        frames = self.folder / "frames"
        subprocess.run([sys.executable, example, self.server.url, frames, "--frames", "3", "--size", "48", "32"],
                       check=True, stdout=subprocess.DEVNULL)
        states = [json.loads((frames / f"000{frame}.json").read_text()) for frame in range(3)]
        self.assertGreater(math.hypot(*states[2]["player"]["velocity"][::2]), 0.3)
        self.assertAlmostEqual(math.dist(states[2]["camera"]["eye"], states[2]["player"]["position"]),
                               math.hypot(1.3, 1.2), delta=1e-3)
        self.assertNotEqual((frames / "0000.color.png").read_bytes(), (frames / "0002.color.png").read_bytes())

    @unittest.skipUnless(shutil.which("Xvfb"), "needs Xvfb")
    def test_a_game_in_a_window_takes_the_same_calls(self):
        display = subprocess.Popen(["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp"], stdout=subprocess.PIPE,
                                   stderr=subprocess.DEVNULL, text=True)
        self.addCleanup(display.communicate)
        self.addCleanup(display.terminate)
        environment = {**os.environ, "DISPLAY": ":" + display.stdout.readline().strip()}
        with Server("play", self.world, "--remote", *SMALL, environment=environment) as game:
            self.assertEqual(game.call("environment.set", hour=9), {"hour": 9, "weather": "rain"})
            self.assertEqual(game.call("camera.capture")["size"], [64, 48])
            self.assert_refused(-32000, "window", game.call, "camera.set", size=[32, 32])
            step = game.call("clock.set", lockstep=True)["step"]
            game.call("vehicle.drive", throttle=1)
            self.assertEqual(game.call("clock.step", count=2)["step"], step + 2)


if __name__ == "__main__":
    unittest.main()
