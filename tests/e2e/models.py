"""Small glTF files, and the jobs for which godot/model-NAME/ holds the frames of Godot 4.6.3.

`python3 models.py FOLDER` saves the jobs, for Godot to draw again.
"""
import json
import sys
from pathlib import Path

import numpy as np

from meshes import Gltf, Mesh, ring
from service import data_uri, png_file

STAGE = {"model": {"fit": False}, "environment": "plain", "antialias": False, "width": 128,
         "height": 96, "background": "#35404d", "camera": {"position": [0.5, 1, 4]}}
CLIP = {"animation": 0, "frames": 5, "time": {"from": 0.05, "to": 1.25}}


def turn(degrees, axis=(0, 0, 1)):
    half = np.radians(degrees) / 2
    return [*(np.sin(half) * np.array(axis)), np.cos(half)]


def card():
    points = np.array([[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]]) / 2
    file = Gltf(Mesh(points, np.array([[0, 1, 2, 3]]), np.tile([0, 0, 1], (4, 1))))
    return file.attribute("TEXCOORD_0", points[:, :2] * [1.5, -1.5] + 0.5)


def with_images(file, *images):
    return file.having(images=[{"uri": data_uri(png_file(image)).replace(
        "application/octet-stream", "image/png")} for image in images])


def materials():
    """Twelve cards. The fourth and the fifth are seen from behind."""
    y, x = np.mgrid[:8, :8]
    colors = np.dstack([x * 32, y * 32, (x + y) % 2 * 200, 40 + x * 30])
    normals = np.dstack([60 + x * 20, 200 - y * 20, 0 * x + 230, 0 * x + 255])
    texture, pale = {"index": 0}, {"baseColorFactor": [0.8, 0.5, 0.2, 1], "metallicFactor": 0}
    painted = {"baseColorTexture": texture, "metallicFactor": 0}
    moved = {"KHR_texture_transform": {"scale": [2, 0.5], "offset": [0.25, 0.1]}}
    kinds = [
        {"pbrMetallicRoughness": painted, "occlusionTexture": texture},
        {"pbrMetallicRoughness": painted, "alphaMode": "MASK", "alphaCutoff": 0.4},
        {"pbrMetallicRoughness": painted, "alphaMode": "BLEND"},
        {"pbrMetallicRoughness": pale, "doubleSided": True},
        {"pbrMetallicRoughness": pale},
        {"pbrMetallicRoughness": {"metallicRoughnessTexture": texture}},
        {"pbrMetallicRoughness": pale, "normalTexture": {"index": 1, "scale": 0.8}},
        {"pbrMetallicRoughness": {}, "emissiveTexture": texture, "emissiveFactor": [0.2, 0.4, 0.1],
         "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 2}}},
        {"pbrMetallicRoughness": pale, "extensions": {"KHR_materials_unlit": {}}},
        {"pbrMetallicRoughness": painted | {"baseColorTexture": {"index": 2}}},
        {"pbrMetallicRoughness": painted | {"baseColorTexture": texture | {"extensions": moved}}},
        {"pbrMetallicRoughness": pale}]
    file = with_images(card(), colors, normals)
    parts = [file.primitive | {"material": i} for i in range(len(kinds))]
    parts[-1]["attributes"] = parts[0]["attributes"] | {"COLOR_0": file.accessor(np.eye(4)[:, :3])}
    nodes = [{"mesh": i, "translation": [i % 4 * 1.1 - 1.65, 1.1 - i // 4 * 1.1, 1.5],
              "rotation": turn(180 * (i in (3, 4)), (0, 1, 0))} for i in range(len(kinds))]
    return file.having(
        materials=kinds, meshes=[{"primitives": [part]} for part in parts], nodes=nodes,
        scenes=[{"nodes": list(range(len(nodes)))}],
        samplers=[{"magFilter": 9728, "minFilter": 9728, "wrapS": 33071, "wrapT": 33071}],
        textures=[{"source": 0}, {"source": 1}, {"source": 0, "sampler": 0}])


def with_clip(file, name, *tracks, times=(0.11, 0.52, 0.93)):
    """A track is its node, its path, its interpolation and its values."""
    samplers = [{"input": file.accessor(np.array(times)[:, None]), "interpolation": interpolation,
                 "output": file.accessor(values)} for _, _, interpolation, values in tracks]
    channels = [{"sampler": i, "target": {"node": node, "path": path}}
                for i, (node, path, _, _) in enumerate(tracks)]
    return file.having(animations=[{"name": name, "samplers": samplers, "channels": channels}])


def interpolations(name="hop"):
    tracks = []
    for node, kind in enumerate(["LINEAR", "STEP", "CUBICSPLINE"]):
        x = node * 2.4 - 2.4
        for path, slope, values in [
                ("translation", [0, 6, 0], [[x, -1.5, 0], [x, 1, 0], [x, 0, 1]]),
                ("rotation", [0, 0, 1, 0], [turn(0), turn(80), -np.array(turn(200))]),
                ("scale", [2, 0, 0], [[0.5] * 3, [0.9, 0.4, 0.5], [0.3, 0.8, 0.5]])]:
            if kind == "CUBICSPLINE":
                values = [row for value in values for row in (slope, value, slope)]
            tracks.append((node, path, kind, values))
    file = Gltf(ring(12, 6)).having(nodes=[{"mesh": 0, "name": f"ring {i}"} for i in range(3)],
                                    scenes=[{"nodes": [0, 1, 2]}])
    return with_clip(file, name, *tracks)


def skin():
    """Its joints have one name, and are listed child first."""
    shape = ring(16, 8)
    share = np.clip(shape.points[:, :1] + 0.5, 0, 1)
    file = Gltf(shape).attribute("JOINTS_0", np.tile([1, 0, 0, 0], (len(share), 1)), "u1")
    file.attribute("WEIGHTS_0", np.hstack([1 - share, share, 0 * share, 0 * share]))
    binds = np.array([np.eye(4)] * 2)
    binds[0, 3, 0] = -0.5
    nodes = [{"children": [1, 3], "scale": [1.2] * 3}, {"name": "bone", "children": [2]},
             {"name": "bone", "translation": [0.5, 0, 0]}, {"mesh": 0, "skin": 0}]
    file.having(nodes=nodes, skins=[
        {"joints": [2, 1], "inverseBindMatrices": file.accessor(binds.reshape(2, 16))}])
    return with_clip(file, "bend", (2, "rotation", "LINEAR", [turn(0), turn(70), turn(-50)]),
                     (1, "translation", "LINEAR", [[0, 0, 0], [-1, 0, 0], [0, 0.5, 0]]))


def morph():
    shape = ring(16, 8)
    file = Gltf(shape).attribute("TEXCOORD_0", shape.points[:, :2])  # or Godot refuses it
    file.primitive["targets"] = [
        {"POSITION": file.accessor(shape.normals * 0.4)},
        {"POSITION": file.accessor(shape.points * [0.8, 0, 0]),
         "NORMAL": file.accessor(shape.normals * [-0.3, 0, 0])}]
    return with_clip(file, "swell", (0, "weights", "LINEAR", [[0], [0], [1], [0.2], [-0.5], [1]]))


CASES = {"materials": (materials, {}), "interpolations": (interpolations, CLIP),
         "loop": (lambda: interpolations("hop-loop"), CLIP), "skin": (skin, CLIP),
         "morph": (morph, CLIP)}

if __name__ == "__main__":
    for name, (build, keys) in CASES.items():
        path = Path(sys.argv[1], f"model-{name}.glb")
        path.write_bytes(build().binary())
        job = STAGE | keys | {"mesh": {"file": path.name}}
        path.with_suffix(".json").write_text(json.dumps(job))
