"""Small meshes, and writers for the formats that people save them in."""
import base64
import json
import struct
from dataclasses import dataclass

import numpy as np

COMPONENT_TYPES = {"i1": 5120, "u1": 5121, "<i2": 5122, "<u2": 5123, "<u4": 5125, "<f4": 5126}


@dataclass
class Mesh:
    points: np.ndarray
    faces: np.ndarray  # counter-clockwise, all with as many corners
    normals: np.ndarray = None

    def triangles(self):
        fan = [[0, i, i + 1] for i in range(1, self.faces.shape[1] - 1)]
        return self.faces[:, fan].reshape(-1, 3)

    def moved(self, matrix=np.eye(3), offset=0):
        return Mesh(self.points @ np.transpose(matrix) + offset, self.faces)


def box():
    points = np.array([[x, y, z] for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)], float)
    quads = [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]]
    return Mesh(points, np.array(quads))


def ring(around=32, across=16):
    """A torus with its true normals, leaning so that no mirror or quarter turn leaves it alike."""
    i, j = (grid.ravel() for grid in np.mgrid[:around, :across])
    u, v = i * 2 * np.pi / around, j * 2 * np.pi / across
    outward = np.stack([np.sin(u), 0 * u, np.cos(u)], axis=1)
    normals = outward * np.cos(v)[:, None] + np.outer(np.sin(v), [0, 1, 0])
    quads = np.stack([(i + a) % around * across + (j + b) % across
                      for a, b in ((0, 0), (1, 0), (1, 1), (0, 1))], axis=1)
    lean = np.array([[2, -1, 2], [2, 2, -1], [-1, 2, 2]]).T / 3
    whole = Mesh((outward + 0.4 * normals) @ lean, quads, normals @ lean)
    return Mesh(whole.points, whole.triangles(), whole.normals)


def lines(keyword, rows, form="{:.9g}"):
    return "".join(keyword + " ".join(map(form.format, row)) + "\n" for row in rows)


def obj(mesh, corner=None):
    normals = "" if mesh.normals is None else lines("vn ", mesh.normals)
    faces = lines("f ", mesh.faces + 1, corner or ("{0}//{0}" if normals else "{}"))
    return (lines("v ", mesh.points) + normals + faces).encode()


def ply(mesh, encoding="ascii"):
    columns = mesh.points if mesh.normals is None else np.hstack([mesh.points, mesh.normals])
    names = "x y z nx ny nz".split()[:columns.shape[1]]
    header = (f"ply\nformat {encoding} 1.0\ncomment a test\nelement vertex {len(columns)}\n"
              + "".join(f"property float {name}\n" for name in names)
              + f"element face {len(mesh.faces)}\nproperty list uchar int vertex_indices\n"
              + "end_header\n")
    corners = mesh.faces.shape[1]
    if encoding == "ascii":
        return (header + lines("", columns) + lines(f"{corners} ", mesh.faces, "{}")).encode()
    order = "<" if "little" in encoding else ">"
    return header.encode() + columns.astype(order + "f4").tobytes() + b"".join(
        struct.pack(f"{order}B{corners}i", corners, *face) for face in mesh.faces)


def stl(mesh, title=b"", spare=0):
    facets = mesh.points[mesh.triangles()].astype("<f4")
    return title.ljust(80) + struct.pack("<I", len(facets)) + b"".join(
        bytes(12) + facet.tobytes() + struct.pack("<H", spare) for facet in facets)


def stl_text(mesh):
    facets = "".join("facet normal 0 0 0\n outer loop\n" + lines("  vertex ", facet)
                     + " endloop\nendfacet\n" for facet in mesh.points[mesh.triangles()])
    return f"solid part\n{facets}endsolid part\n".encode()


def fbx(mesh, up_axis=1):
    """The text form. A face's last corner is written as its complement."""
    corners = mesh.faces.copy()
    corners[:, -1] = ~corners[:, -1]
    return f"""; FBX 7.4.0 project file
FBXHeaderExtension: {{
  FBXVersion: 7400
}}
GlobalSettings: {{
  Properties70: {{
    P: "UpAxis", "int", "Integer", "",{up_axis}
    P: "UnitScaleFactor", "double", "Number", "",100
  }}
}}
Objects: {{
  Geometry: 1, "Geometry::", "Mesh" {{
    Vertices: *{mesh.points.size} {{
      a: {",".join(map(str, mesh.points.ravel()))}
    }}
    PolygonVertexIndex: *{corners.size} {{
      a: {",".join(map(str, corners.ravel()))}
    }}
  }}
  Model: 2, "Model::part", "Mesh" {{
    Version: 232
  }}
}}
Connections: {{
  C: "OO",2,0
  C: "OO",1,2
}}
""".encode()


class Gltf:
    """One mesh on one node. Change `tree` or `primitive`, then save."""

    def __init__(self, mesh, indexed=True):
        self.data = b""
        self.primitive = {"attributes": {}}
        self.tree = {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
                     "nodes": [{"mesh": 0}], "meshes": [{"primitives": [self.primitive]}],
                     "accessors": [], "bufferViews": []}
        corners = mesh.triangles().ravel()
        chosen = slice(None) if indexed else corners
        self.attribute("POSITION", mesh.points[chosen])
        if mesh.normals is not None:
            self.attribute("NORMAL", mesh.normals[chosen])
        if indexed:
            self.primitive["indices"] = self.accessor(corners[:, None], "<u4")

    def accessor(self, rows, kind="<f4"):
        rows = np.asarray(rows, kind)
        self.tree["accessors"].append({
            "bufferView": len(self.tree["bufferViews"]), "count": len(rows),
            "componentType": COMPONENT_TYPES[kind],
            "type": {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[rows.shape[1]]})
        self.tree["bufferViews"].append(
            {"buffer": 0, "byteOffset": len(self.data), "byteLength": rows.nbytes})
        self.data += rows.tobytes() + bytes(-rows.nbytes % 4)
        return len(self.tree["accessors"]) - 1

    def attribute(self, name, rows, kind="<f4"):
        self.primitive["attributes"][name] = self.accessor(rows, kind)
        return self

    def packed(self, name, shares, kind):
        """An attribute from -1 or 0 to 1, in the whole range of an integer type."""
        self.attribute(name, np.round(shares * np.iinfo(kind).max), kind)
        self.tree["accessors"][-1]["normalized"] = True
        return self

    def having(self, **members):
        self.tree |= members
        return self

    def text(self, uri=None):
        uri = uri or "data:application/octet-stream;base64," + base64.b64encode(self.data).decode()
        buffers = [{"byteLength": len(self.data), "uri": uri}]
        return json.dumps(self.tree | {"buffers": buffers}, indent=1).encode()

    def binary(self):
        text = json.dumps(self.tree | {"buffers": [{"byteLength": len(self.data)}]}).encode()
        text += b" " * (-len(text) % 4)
        chunks = (struct.pack("<I4s", len(text), b"JSON") + text
                  + struct.pack("<I4s", len(self.data), b"BIN") + self.data)
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
