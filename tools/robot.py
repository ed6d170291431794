"""Writes the manual's toy robot, with its two clips, as a GLB: robot.py OUT"""
import json
import math
import struct
import sys
from pathlib import Path
from typing import Any, Sequence

Vector = tuple[float, float, float]
Json = dict[str, Any]

FLOAT, UNSIGNED_SHORT = 5126, 5123
X, Y, Z = range(3)

document: Json = {"asset": {"version": "2.0"}, "accessors": [], "bufferViews": [], "materials": [],
                  "meshes": [], "nodes": [], "animations": []}
binary = bytearray()


def add(kind: str, item: Json) -> int:
    document[kind].append(item)
    return len(document[kind]) - 1


def accessor(rows: Sequence[Sequence[float]], component: int = FLOAT) -> int:
    columns = list(zip(*rows))
    code = "f" if component == FLOAT else "H"
    data = b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows)
    view = add("bufferViews", {"buffer": 0, "byteOffset": len(binary), "byteLength": len(data)})
    binary.extend(data + bytes(-len(data) % 4))
    return add("accessors", {"bufferView": view, "componentType": component, "count": len(rows),
                             "type": "SCALAR" if len(columns) == 1 else f"VEC{len(columns)}",
                             "min": [min(column) for column in columns],
                             "max": [max(column) for column in columns]})


def rounded(half: Vector, corner: float, edge: float, steps: int = 5) -> Json:
    """A box with round corners as seen along z, and round edges at its front and back. With the
    radii at their largest it is a disc, a capsule or a ball."""
    def quarters(count: int) -> list[tuple[int, float]]:
        return [(quarter, (quarter + step / steps) * math.pi / 2)
                for quarter in range(count) for step in range(steps + 1)]

    around = quarters(4)
    positions: list[Vector] = []
    normals: list[Vector] = []
    for back, tilt in quarters(2):
        for quarter, turn in around:
            reach = corner - edge + edge * math.sin(tilt)
            positions.append((
                (1, -1, -1, 1)[quarter] * (half[X] - corner) + reach * math.cos(turn),
                (1, 1, -1, -1)[quarter] * (half[Y] - corner) + reach * math.sin(turn),
                (1, -1)[back] * (half[Z] - edge) + edge * math.cos(tilt)))
            normals.append((math.sin(tilt) * math.cos(turn), math.sin(tilt) * math.sin(turn),
                            math.cos(tilt)))
    ring, last = len(around), len(positions) - 1
    indices: list[int] = []
    for at in range(len(positions) - ring):
        after = at - at % ring + (at + 1) % ring
        indices += [at, at + ring, after + ring, at, after + ring, after]
    for at in range(1, ring - 1):
        indices += [0, at, at + 1, last, last - at, last - at - 1]
    return {"attributes": {"POSITION": accessor(positions), "NORMAL": accessor(normals)},
            "indices": accessor([[index] for index in indices], UNSIGNED_SHORT)}


def material(name: str, color: Vector, metal: float, rough: float, glow: Vector = (0, 0, 0)) -> int:
    return add("materials", {"name": name, "emissiveFactor": glow, "pbrMetallicRoughness": {
        "baseColorFactor": [*color, 1], "metallicFactor": metal, "roughnessFactor": rough}})


def quaternion(axis: int, degrees: float) -> list[float]:
    half = math.radians(degrees) / 2
    return [math.sin(half) * (each == axis) for each in range(3)] + [math.cos(half)]


def part(name: str, shape: Json, paint: int, at: Vector, size: Vector = (1, 1, 1),
         turn: tuple[int, float] = (X, 0)) -> int:
    mesh = add("meshes", {"name": name, "primitives": [shape | {"material": paint}]})
    return add("nodes", {"name": name, "mesh": mesh, "translation": at, "scale": size,
                         "rotation": quaternion(*turn)})


def joint(name: str, at: Vector, *children: int) -> int:
    return add("nodes", {"name": name, "translation": at, "children": children})


def build() -> int:
    enamel = material("enamel", (0.02, 0.36, 0.40), 0, 0.28)
    cream = material("cream", (0.88, 0.80, 0.62), 0, 0.3)
    coral = material("coral", (0.85, 0.10, 0.04), 0, 0.3)
    brass = material("brass", (0.95, 0.66, 0.25), 1, 0.28)
    steel = material("steel", (0.62, 0.65, 0.70), 1, 0.3)
    glass = material("glass", (0.004, 0.008, 0.015), 0, 0.12)
    light = material("light", (0, 0, 0), 0, 0.5, (0.35, 1, 0.9))
    ball = rounded((1, 1, 1), 1, 1)
    disc = rounded((1, 1, 0.3), 1, 0.2)
    rod = rounded((0.06, 0.22, 0.06), 0.06, 0.06, 3)
    block = rounded((1, 1, 1), 0.5, 0.5)
    panel = rounded((0.35, 0.22, 0.04), 0.13, 0.03)

    def cube(side: float) -> Vector:
        return side, side, side

    head = [part("Skull", rounded((0.47, 0.34, 0.35), 0.2, 0.13), cream, (0, 0.38, 0)),
            part("Screen", panel, glass, (0, 0.38, 0.33)),
            part("Mouth", rod, light, (0, 0.27, 0.362), (0.25, 0.25, 0.25), (Z, 90)),
            part("Neck", disc, steel, (0, 0.02, 0), cube(0.16), (X, 90)),
            part("AerialBase", disc, brass, (0, 0.72, 0), cube(0.08), (X, 90)),
            part("Aerial", rod, steel, (0, 0.82, 0), (0.25, 0.55, 0.25)),
            part("AerialTip", ball, coral, (0, 0.96, 0), cube(0.06))]
    key = [part("KeyStem", rod, brass, (0, 0, -0.08), cube(0.6), (X, 90))]
    limbs, legs = [], []
    for side, x in ("Left", 1), ("Right", -1):
        head += [part(f"Eye{side}", ball, light, (0.15 * x, 0.42, 0.365), (0.05, 0.075, 0.015)),
                 part(f"Ear{side}", disc, brass, (0.48 * x, 0.38, 0), cube(0.13), (Y, 90))]
        key += [part(f"KeyWing{side}", disc, brass, (0.1 * x, 0, -0.27), (0.11, 0.11, 0.07),
                     (X, 90))]
        limbs += [joint(f"Arm{side}", (0.4 * x, 0.45, 0),
                        part(f"Shoulder{side}", ball, brass, (0, 0, 0), cube(0.095)),
                        part(f"Sleeve{side}", rod, steel, (0.04 * x, -0.18, 0), turn=(Z, 12 * x)),
                        part(f"Hand{side}", ball, coral, (0.085 * x, -0.39, 0), cube(0.105)))]
        legs += [joint(f"Leg{side}", (0.17 * x, 0.45, 0),
                       part(f"Shin{side}", rod, steel, (0, -0.15, 0), (1.2, 1, 1.2)),
                       part(f"Foot{side}", block, coral, (0, -0.37, 0.05), (0.135, 0.08, 0.2)))]
    return joint("Robot", (0, 0, 0), *legs, joint(
        "Body", (0, 0.38, 0), *limbs, joint("Head", (0, 0.62, 0), *head),
        joint("Key", (0, 0.33, -0.27), *key),
        part("Chest", block, enamel, (0, 0.3, 0), (0.36, 0.31, 0.28)),
        part("DialRim", disc, brass, (0, 0.32, 0.27), cube(0.135)),
        part("Dial", disc, cream, (0, 0.32, 0.285), cube(0.105)),
        part("Needle", rod, coral, (0.018, 0.345, 0.318), cube(0.22), (Z, -35))))


def clip(name: str, seconds: float, *tracks: tuple[str, int, list[float]]) -> None:
    """A track is a node, an axis, and evenly spaced angles about it."""
    names = [node["name"] for node in document["nodes"]]
    add("animations", {
        "name": name,
        "samplers": [{"input": accessor([[seconds * at / (len(angles) - 1)]
                                         for at in range(len(angles))]),
                      "output": accessor([quaternion(axis, angle) for angle in angles])}
                     for _, axis, angles in tracks],
        "channels": [{"sampler": at, "target": {"node": names.index(node), "path": "rotation"}}
                     for at, (node, _, _) in enumerate(tracks)]})


def swing(middle: float, reach: float) -> list[float]:
    return [middle + reach * math.sin(step * math.pi / 8) for step in range(17)]


def main() -> None:
    document["scenes"] = [{"nodes": [build()]}]
    document["scene"] = 0
    clip("walk", 0.8, ("LegLeft", X, swing(0, 28)), ("LegRight", X, swing(0, -28)),
         ("ArmLeft", X, swing(0, -35)), ("ArmRight", X, swing(0, 35)), ("Body", Z, swing(0, 3)),
         ("Key", Z, [0, 90, 180]))
    clip("wave", 1, ("ArmRight", Z, swing(-100, 15)), ("Head", Z, swing(-7, 2)))
    document["buffers"] = [{"byteLength": len(binary)}]
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text
    chunks += struct.pack("<I4s", len(binary), b"BIN") + binary
    Path(sys.argv[1]).write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)


if __name__ == "__main__":
    main()
