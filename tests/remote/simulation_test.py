import math
import unittest

from clients import Server, WorldTest, request, result_of


class Simulation(WorldTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.server = cls.serve("--no-render", "--lockstep", "--set", "life=off")
        cls.start = cls.server.call("player.get")["position"]

    def test_nodes_are_listed_once_a_camera_has_brought_them_in(self):
        call = self.server.call
        self.addCleanup(call, "camera.set", release=True)
        call("clock.step")
        self.assertEqual(call("nodes.list", near=[0, 500, 0]), [])
        call("camera.set", eye=[0, 500, 0], look=[0, 500, -1])
        call("clock.step", count=2)
        cube, crate, lamp = call("nodes.list")
        self.assertEqual((cube["type"], cube["kind"], cube["source"]), ("mesh", "model", "cube <b>"))
        self.assertEqual(cube["bounds"], {"low": [-1, 499, -11], "high": [1, 501, -9]})
        self.assertEqual((crate["type"], lamp["type"], lamp["position"]), ("entity", "light", [0, 505, -10]))
        self.assertEqual(call("nodes.list", radius=9.2), [cube])
        self.assertEqual(call("entities.list", limit=1)[0]["id"], call("entity.get", entity="crate")["id"])

    def test_an_entity_is_spawned_changed_and_destroyed(self):
        call = self.server.call
        types = call("types.list")
        self.assertIn("crate", types["templates"])
        body = {one["name"]: one for type in types["components"] if type["name"] == "Body"
                for one in type["properties"]}
        self.assertEqual(body["motion"]["choices"], ["fixed", "kinematic", "dynamic"])
        self.assertFalse(body["velocity"]["editable"])

        x, y, z = self.start
        id = call("entity.spawn", template="crate", name="box", position=[x, y + 40, z], heading=90,
                  properties={"Body.mass": 5})["id"]
        box = call("entity.get", entity="box")
        self.assertEqual((box["id"], box["template"], box["attached"]), (id, "crate", True))
        self.assertEqual(box["properties"]["Body.mass"], 5)
        self.assert_near(box["properties"]["Transform.rotation"], [0, math.sqrt(0.5), 0, math.sqrt(0.5)], 1e-5)

        for wrong, words in [({"Body.motion": "flying"}, "motion"), ({"Body.velocity": [1, 0, 0]}, "not editable"),
                             ({"mass": 1}, "components"), ({"Body.size": [[1]]}, "four numbers")]:
            self.assert_refused(-32602, words, call, "entity.set", entity=id, properties={"Body.mass": 9, **wrong})
        self.assertEqual(call("entity.get", entity=id), box)
        self.assert_refused(-32602, "no template", call, "entity.spawn", template="sofa", position=[0, 0, 0])

        call("entity.set", entity=id, properties={"Body.is_solid": False})
        call("clock.step")
        call("entity.set", entity=id,
             properties={"Body.is_solid": True, "Body.motion": "dynamic", "Lod.near_distance": 900})
        call("clock.step", count=60)
        self.assertAlmostEqual(call("entity.get", entity=id)["position"][1], y + 40 - 9.81 / 2, delta=0.4)
        call("entity.destroy", entity="box")
        self.assert_refused(-32602, "no entity", call, "entity.get", entity=id)

    def test_the_car_goes_where_it_is_driven(self):
        call = self.server.call
        before = call("player.teleport", position=self.start, to_lane=True)
        self.assertEqual((before["mode"], before["driving"]), ("player", True))
        call("vehicle.drive", throttle=1)
        after = call("clock.step", count=90)["player"]
        heading, metres = math.radians(before["heading"]), math.dist(before["position"], after["position"])
        self.assertGreater(metres, 4)
        self.assert_near(after["position"][::2], [before["position"][0] + metres * math.sin(heading),
                                                  before["position"][2] - metres * math.cos(heading)], 0.3)
        call("vehicle.drive", steer=1)
        self.assertTrue(5 < (call("clock.step", count=20)["player"]["heading"] - after["heading"]) % 360 < 90)

        call("vehicle.release")
        call("game.input", use=True)
        self.assertFalse(call("clock.step", count=240)["player"]["driving"])
        self.assert_refused(-32000, "no car", call, "vehicle.drive")
        call("vehicle.release", tour=True)
        self.assertEqual(call("player.get")["mode"], "tour")

    def test_a_teleport_in_real_time_is_answered_when_the_ground_is_there(self):
        with Server("serve", self.world, "--no-render") as server:
            self.assert_refused(-32000, "real time", server.call, "clock.step")
            server.call("player.teleport", position=[9000, 0, 9000])
            there = server.call("player.teleport", position=self.start, to_lane=True, heading=0)
            self.assertIn("road", [node.get("kind") for node in server.call("nodes.list", near=there["position"])])
            server.call("clock.set", lockstep=True)
            self.assert_near(server.call("clock.step", count=60)["player"]["position"], there["position"], 0.5)

    def test_lock_step_repeats_at_any_worker_count_however_the_calls_arrive(self):
        calls = [request("player.teleport", position=self.start, to_lane=True), request("vehicle.drive", throttle=0.7),
                 request("entity.spawn", template="crate", position=self.start), request("clock.step", count=100),
                 request("world.hash", "before"), request("clock.step"), request("world.hash", "after")]
        options = ["serve", self.world, "--no-render", "--lockstep", "--set", "pedestrians=200", "--set", "vehicles=40"]
        with Server(*options, "--workers", 1) as server:
            one_by_one = [server.post(one) for one in calls]
        with Server(*options, "--workers", 3) as server:
            at_once = server.post(calls)
        self.assertCountEqual(one_by_one, at_once)
        self.assertNotEqual(result_of(one_by_one[4]), result_of(one_by_one[6]))


if __name__ == "__main__":
    unittest.main()
