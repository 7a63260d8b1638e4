#!/usr/bin/env python3
"""Drives a car in lock-step and saves what a camera on it sees.

    sprawl serve city.world --lockstep        # prints a URL
    python3 drive.py URL frames
"""
import argparse
import base64
import http.client
import json
import math
import pathlib
import urllib.parse
from typing import Any

STEPS_IN_A_FRAME = 6  # Ten frames for each second of the simulation.


class Sprawl:
    """A JSON-RPC client."""

    def __init__(self, url: str) -> None:
        parts = urllib.parse.urlsplit(url)
        self._connection = http.client.HTTPConnection(parts.netloc)
        self._headers = {"Authorization": "Bearer " + urllib.parse.parse_qs(parts.query)["token"][0]}

    def call(self, method: str, **parameters: Any) -> Any:
        request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": parameters}
        self._connection.request("POST", "/rpc", json.dumps(request), self._headers)
        response = self._connection.getresponse()
        if response.status != http.HTTPStatus.OK:
            raise RuntimeError(response.read().decode())
        answer = json.load(response)
        if "error" in answer:
            raise RuntimeError(f"{method}: {answer['error']['message']}")
        return answer["result"]


def drive(sprawl: Sprawl, folder: pathlib.Path, frames: int, size: list[int], speed: float) -> None:
    sprawl.call("clock.set", lockstep=True)
    player = sprawl.call("player.teleport", position=sprawl.call("player.get")["position"], to_lane=True)
    heading = player["heading"]
    camera = sprawl.call("camera.add", eye=[0, 1.3, 1.2], look=[0, 1.3, 50], on_player=True, size=size)["camera"]

    for frame in range(frames):
        # Keep the speed, and the heading of the lane.
        turn = (heading - player["heading"] + 180) % 360 - 180
        throttle = (speed - math.hypot(*player["velocity"])) / 2
        sprawl.call("vehicle.drive", throttle=max(-1, min(throttle, 1)), steer=max(-1, min(turn / 30, 1)))

        step = sprawl.call("clock.step", count=STEPS_IN_A_FRAME, capture=[camera], layers=["color", "kind"])
        player, picture = step["player"], step["pictures"][0]
        for layer, data in picture.pop("layers").items():
            (folder / f"{frame:04}.{layer}.png").write_bytes(base64.b64decode(data))
        (folder / f"{frame:04}.json").write_text(json.dumps({"player": player, "camera": picture}))
        print(f"frame {frame}: {3.6 * math.hypot(*player['velocity']):.0f} km/h in {player['street']}")
    sprawl.call("camera.remove", camera=camera)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("url")
    parser.add_argument("folder", type=pathlib.Path)
    parser.add_argument("--frames", type=int, default=50)
    parser.add_argument("--size", type=int, nargs=2, default=[640, 360])
    parser.add_argument("--speed", type=float, default=40, help="in km/h")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    drive(Sprawl(options.url), options.folder, options.frames, options.size, options.speed / 3.6)


if __name__ == "__main__":
    main()
