"""Times jobs beside the same with ten times as much of one thing: growth.py BINARY"""
import io
import json
import math
import struct
import sys
import zipfile
from collections.abc import Callable

from served import TURNING, Job, as_file, goal, serving

ROUNDS = 5
SEQUENCE = TURNING | {"frames": 30, "width": 640, "height": 360}
SMALL: Job = {"width": 256, "height": 256}
CLIP = SMALL | {"animation": "grow", "frames": 4}
TRIANGLE = struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0)
FLOAT, UNSIGNED_SHORT = 5126, 5123


def frames(count: int, turn: int) -> Job:
    return SEQUENCE | {"frames": count, "time": turn}


def pixels(count: int, turn: int) -> Job:
    height = round(math.sqrt(count * 9 / 16))
    return SEQUENCE | {"width": count // height, "height": height, "time": turn}


def triangles(count: int, turn: int) -> Job:
    """A binary PLY of a rippled square."""
    side = round(math.sqrt(count / 2)) + 1
    header = (f"ply\nformat binary_little_endian 1.0\nelement vertex {side * side}\n"
              "property float x\nproperty float y\nproperty float z\n"
              f"element face {(side - 1) ** 2}\nproperty list uchar int vertex_indices\n"
              "end_header\n")
    points = (struct.pack("<3f", x / side, y / side, math.sin(turn + 9 * (x + y) / side) / 9)
              for y in range(side) for x in range(side))
    quads = (struct.pack("<B4i", 4, at, at + 1, at + side + 1, at + side)
             for at in range(side * (side - 1)) if (at + 1) % side)
    return {"effect": "comic", "mesh": as_file(b"".join([header.encode(), *points, *quads]))}


def place(index: int, count: int, turn: int) -> list[float]:
    """On a square grid."""
    side = math.isqrt(count)
    return [index % side, index // side, turn]


def gltf(attributes: list[str], accessors: list[tuple[str, int, int, bytes]], rest: Job) -> bytes:
    """Of one mesh. An accessor is a type, a component type, a count and the data."""
    return json.dumps(rest | {
        "asset": {"version": "2.0"},
        "meshes": [{"primitives": [{"attributes": {key: i for i, key in enumerate(attributes)}}]}],
        "accessors": [{"bufferView": i, "type": kind, "componentType": component, "count": count}
                      for i, (kind, component, count, _) in enumerate(accessors)],
        "bufferViews": [{"buffer": i, "byteLength": len(data)}
                        for i, (*_, data) in enumerate(accessors)],
        "buffers": [{"byteLength": len(data), "uri": f"data:;base64,{as_file(data)}"}
                    for *_, data in accessors]}).encode()


def model_nodes(count: int, turn: int) -> Job:
    return SMALL | {"mesh": as_file(gltf(["POSITION"], [("VEC3", FLOAT, 3, TRIANGLE)], {
        "scenes": [{"nodes": list(range(count))}],
        "nodes": [{"name": "part", "mesh": 0, "translation": place(i, count, turn)}
                  for i in range(count)]}))}


def skin(count: int, turn: int) -> bytes:
    """Each joint moves a triangle, and has a track in the clip."""
    indices = b"".join(struct.pack("<4H", i, 0, 0, 0) * 3 for i in range(count))
    bones = [{"name": f"bone{i}", "translation": place(i, count, turn)} for i in range(count)]
    return gltf(["POSITION", "JOINTS_0", "WEIGHTS_0"], [
        ("VEC3", FLOAT, 3 * count, TRIANGLE * count),
        ("VEC4", UNSIGNED_SHORT, 3 * count, indices),
        ("VEC4", FLOAT, 3 * count, struct.pack("<4f", 1, 0, 0, 0) * 3 * count),
        ("SCALAR", FLOAT, 2, struct.pack("<2f", 0, 1)),
        ("VEC3", FLOAT, 2, struct.pack("<6f", 1, 1, 1, 2, 2, 2)),
    ], {
        "scenes": [{"nodes": [count, count + 1]}],
        "skins": [{"joints": list(range(count))}],
        "nodes": [*bones, {"children": list(range(count))}, {"mesh": 0, "skin": 0}],
        "animations": [{"name": "grow", "samplers": [{"input": 3, "output": 4}],
                        "channels": [{"sampler": 0, "target": {"node": i, "path": "scale"}}
                                     for i in range(count)]}]})


def joints(count: int, turn: int) -> Job:
    return CLIP | {"mesh": as_file(skin(count, turn))}


def project(files: dict[str, str]) -> Job:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        for path, text in files.items():
            writer.writestr(path, text)
    return SMALL | {"scene": "res://main.tscn", "files": as_file(archive.getvalue())}


def scene_of(resources: list[str], meshes: list[str], turn: int) -> str:
    nodes = (f'[node name="N{i}" type="MeshInstance3D" parent="."]\nmesh = {mesh}\n'
             f"position = Vector3{tuple(place(i, len(meshes), turn))}"
             for i, mesh in enumerate(meshes))
    root = '[node name="Main" type="Node3D"]'
    return "\n".join(["[gd_scene format=3]", *resources, root, *nodes])


def scene_nodes(count: int, turn: int) -> Job:
    return project({"main.tscn": scene_of(['[sub_resource type="BoxMesh" id="1"]'],
                                          ['SubResource("1")'] * count, turn)})


def scene_joints(count: int, turn: int) -> Job:
    """The skin, as Godot imports it."""
    scene = ('[gd_scene format=3]\n'
             '[ext_resource type="PackedScene" path="res://skin.gltf" id="1"]\n'
             '[node name="Main" instance=ExtResource("1")]')
    return project({"skin.gltf": skin(count, turn).decode(), "main.tscn": scene}) | CLIP


def files(count: int, turn: int) -> Job:
    """A scene that reads every one."""
    box = ('[gd_resource type="BoxMesh" format=3]\n[resource]\n'
           f"size = Vector3(0.5, 0.5, {1 + turn})")
    named = [f'[ext_resource type="Mesh" path="res://{i}.tres" id="{i}"]' for i in range(count)]
    scene = scene_of(named, [f'ExtResource("{i}")' for i in range(count)], turn)
    return project({f"{i}.tres": box for i in range(count)} | {"main.tscn": scene})


def layers(count: int, turn: int) -> Job:
    return {"width": 640, "height": 360, "frames": 10, "layers": [
        {"effect": "signature", "box": [i % 6 * 100, i // 6 * 36, 100, 36],
         "textures": {"main": {"text": f"Ada {count} {turn} {i}"}}} for i in range(count)]}


def shader(declarations: str, statements: str, turn: int) -> Job:
    return SMALL | {"shader": f"shader_type canvas_item; {declarations} void fragment() {{"
                              f" float a = UV.x + {turn}.0; {statements} COLOR = vec4(a); }}"}


def uniforms(count: int, turn: int) -> Job:
    return shader("".join(f"uniform float u{i} = 0.9;" for i in range(count)),
                  "".join(f"a = a * u{i} + 0.01;" for i in range(count)), turn)


def array_elements(count: int, turn: int) -> Job:
    return shader("", f"float cells[{count}]; cells[int(UV.y * {count}.0)] = a;"
                      f" a = cells[int(UV.x * {count}.0)];", turn)


# Each gives a job for a count, and for each turn another, so that nothing is found in a cache.
CASES: dict[str, tuple[Callable[[int, int], Job], int]] = {
    "frames": (frames, 30),
    "pixels": (pixels, 640 * 360),
    "triangles": (triangles, 50_000),
    "nodes of a model": (model_nodes, 2000),
    "nodes of a scene": (scene_nodes, 1000),
    "joints of a model": (joints, 500),
    "joints in a scene": (scene_joints, 500),
    "layers": (layers, 6),
    "files": (files, 500),
    "chained uniforms": (uniforms, 20),
    "elements of an indexed array": (array_elements, 200),
}


def main(binary: str) -> None:
    with serving(binary, "--workers=2") as served:
        served.await_warm_up()
        for name, (job, count) in CASES.items():
            few, many = (served.median_seconds([job(size, turn) for turn in range(ROUNDS)])
                         for size in (count, 10 * count))
            print(f"ten times {count:,} {name}: {few * 1e3:.0f} ms to {many * 1e3:.0f} ms, "
                  f"{many / few:.1f} times the time {goal(many / few, 11)}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
