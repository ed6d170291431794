"""Models in their own materials, and their clips."""
import io
import json
import struct
import zipfile
from pathlib import Path

import numpy as np
import pytest

from meshes import Gltf, Mesh, box, fbx, obj, ring, stl
from models import CASES, CLIP, STAGE, card, interpolations, morph, skin, with_images
from service import ROOT, data_uri, pixels, png_file, share_differing

RED, GREEN, BLUE, WHITE = [255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 255]
QUARTERS = np.array([[RED, GREEN], [BLUE, WHITE]]).repeat(8, axis=0).repeat(8, axis=1)

# Under white light from all round and no other, a surface has its own colour.
FLAT = STAGE | {"width": 32, "height": 32, "light": {"energy": 0, "ambient": "white"},
                "camera": {"position": [0, 0, 0.7]}}


def draw(daemon, file, files=None, **job):
    named = {"files": {name: data_uri(data) for name, data in files.items()}} if files else {}
    return daemon.render(FLAT | {"mesh": data_uri(file)} | named | job)


def assert_quarters(reply, *colors):
    assert np.abs(reply.frame()[8::16, 8::16, :3].reshape(4, 3) - colors).max() <= 3


@pytest.mark.parametrize("name", CASES)
def test_a_model_gives_godots_pixels(daemon, name):
    build, keys = CASES[name]
    frames = daemon.render(STAGE | keys | {"mesh": data_uri(build().binary())}).frames()
    expected = sorted((ROOT / f"tests/e2e/godot/model-{name}").glob("frame_*.png"))
    for ours, godots in zip(frames, expected, strict=True):
        assert share_differing(ours, pixels(godots), 4) <= 0.003


def test_an_effect_follows_a_clip(daemon):
    job = STAGE | CLIP | {"effect": "comic", "uniforms": {"style": "outline"},
                          "mesh": data_uri(skin().binary()), "background": "transparent"}
    expected = sorted((ROOT / "tests/e2e/godot/model-skin").glob("frame_*.png"))
    for ours, godots in zip(daemon.render(job).frames(), expected, strict=True):
        covered = (pixels(godots) != pixels(godots)[0, 0]).any(axis=2)
        assert ((ours[..., 3] > 0) != covered).mean() < 0.003


def test_a_nodes_morph_weights_win_over_its_meshs(daemon):
    file = morph().having(nodes=[{"mesh": 0, "weights": [-0.5, 1]}])
    file.tree["meshes"][0]["weights"] = [1, 0]
    frame = daemon.render(STAGE | {"mesh": data_uri(file.binary())}).frame()
    at_the_end = pixels(ROOT / "tests/e2e/godot/model-morph/frame_0004.png")
    assert share_differing(frame, at_the_end, 4) <= 0.003


def test_hide_takes_a_node_with_all_below_it(daemon):
    def frame(nodes, **job):
        file = interpolations().having(nodes=nodes, scenes=[{"nodes": [0, 2]}], animations=[])
        return daemon.render(STAGE | job | {"mesh": data_uri(file.binary())}).frame()
    left, right = ({"mesh": 0, "translation": [x, 0, 0]} for x in (-2, 2))
    hidden = frame([{"name": "arm[1].L", "children": [1]}, left, right], hide="*[1]*")
    assert (hidden == frame([{}, {}, right])).all()


def painted_card(**texture):
    file = card().having(textures=[{"source": 0}], materials=[{"pbrMetallicRoughness": {
        "metallicFactor": 0, "baseColorTexture": {"index": 0} | texture}}])
    file.primitive["material"] = 0
    return with_images(file, QUARTERS)


def test_a_texture_keeps_its_own_uvs_and_turn(daemon):
    uvs = [[0, 1], [1, 1], [1, 0], [0, 0]]
    turned = {"KHR_texture_transform": {"rotation": np.pi / 2, "offset": [0, 1]}}
    file = painted_card(texCoord=1, extensions=turned).attribute("TEXCOORD_1", uvs)
    assert_quarters(draw(daemon, file.binary()), BLUE, RED, WHITE, GREEN)


def test_a_gltf_finds_its_files_and_says_what_it_leaves_out(daemon):
    file = painted_card().having(images=[{"uri": "old%20wood.png"}],
                                 extensionsUsed=["KHR_materials_sheen"])
    text, files = file.text(uri="card.bin"), {"card.bin": file.data}
    assert_quarters(draw(daemon, text, files | {"old wood.png": png_file(QUARTERS)}),
                    RED, GREEN, BLUE, WHITE)
    warnings = draw(daemon, text, files).warnings()
    assert "wood.png" in warnings and "KHR_materials_sheen" in warnings


def test_a_glb_may_lack_its_padding(daemon):
    file = painted_card()
    text = json.dumps(file.tree | {"buffers": [{"byteLength": len(file.data)}]}).encode()
    text += b" " * (-len(text) % 4 + 1)
    chunks = b"".join(struct.pack("<I4s", len(data), kind) + data
                      for kind, data in [(b"JSON", text), (b"BIN", file.data)])
    glb = struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
    assert_quarters(draw(daemon, glb), RED, GREEN, BLUE, WHITE)


@pytest.mark.parametrize("mode, indices", [(5, [0, 1, 3, 2]), (6, [0, 1, 2, 3])])
def test_strips_and_fans_face_the_front(daemon, mode, indices):
    file = painted_card()
    file.primitive |= {"mode": mode, "indices": file.accessor(np.array(indices)[:, None], "u1")}
    assert_quarters(draw(daemon, file.binary()), RED, GREEN, BLUE, WHITE)


@pytest.mark.parametrize("mode, sides", [(0, 0), (1, 2), (2, 4), (3, 3)])
def test_points_and_lines_are_drawn_unlit(daemon, mode, sides):
    file = card()
    file.primitive = {"mode": mode, "attributes": {"POSITION": 0}}
    file.having(meshes=[{"primitives": [file.primitive]}])
    frame = draw(daemon, file.binary(), light={"energy": 0, "ambient": "black"},
                 camera={"position": [0, 0, 1], "fov": 75}).frame()
    assert abs((frame == 255).all(axis=2).sum() - max(21 * sides, 4)) <= 1 + sides


def test_draco_with_indices_of_32_bits(daemon):
    """The file declares indices of 16 bits; the data is the same either way."""
    file = (Path(__file__).parent / "ring-draco.glb").read_bytes()
    wide = file.replace(b"5123", b"5125").replace(b"5121", b"5125")
    assert wide != file
    ours, wanted = (daemon.render(STAGE | {"mesh": data_uri(each), "effect": "comic"}).frame()
                    for each in (wide, Gltf(ring(12, 6)).binary()))
    assert share_differing(ours, wanted, 4) <= 0.003


SQUARE = [[-0.5, -0.5, 0], [0.5, -0.5, 0], [0.5, 0.5, 0], [-0.5, 0.5, 0]]


def square(keyword="", more=""):
    return "".join(f"{keyword}{x} {y} {z} {more}\n" for x, y, z in SQUARE)


@pytest.mark.parametrize("title, spare, color", [
    (b"", 0x801F, BLUE), (b"COLOR=\0\xff\0\xff", 0x001F, RED),
    (b"COLOR=\0\xff\0\xff", 0x801F, GREEN), (b"COLOR=\0\xff\0\xff", 0, GREEN)])
def test_an_stl_has_colours_in_either_convention(daemon, title, spare, color):
    file = stl(Mesh(np.array(SQUARE), np.array([[0, 1, 2, 3]])), title, spare)
    assert_quarters(draw(daemon, file), *[color] * 4)


def test_an_obj_has_the_materials_of_its_mtl(daemon):
    file = ("mtllib my card.mtl\n" + square("v ") + "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
            "usemtl paint\nf 1/1 2/2 3/3 4/4\n")
    mtl = b"newmtl other\nKd 1 0 0\nnewmtl paint\nKd 0 0 0\nmap_Kd -o 0.5 0 C:\\art\\a b.png\n"
    files = {"my card.mtl": mtl, "a b.png": png_file(QUARTERS)}
    assert_quarters(draw(daemon, file.encode(), files), GREEN, RED, WHITE, BLUE)
    assert_quarters(draw(daemon, file.replace("paint", "other").encode(), files), *[RED] * 4)
    assert "my card.mtl" in draw(daemon, file.encode()).warnings()


def ply_square(vertex="", face="", per_vertex="", per_face=""):
    properties = [["property " + each + "\n" for each in text.split(",") if each]
                  for text in (vertex, face)]
    return ("ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\n"
            f"property float z\n{''.join(properties[0])}element face 1\n"
            f"property list uchar int vertex_indices\n{''.join(properties[1])}end_header\n"
            f"{square(more=per_vertex)}4 0 1 2 3 {per_face}\n").encode()


def three_mf(resources, triangle=""):
    """Z is up, so the square is stood on its edge; and it is in millimetres."""
    vertices = "".join(f'<vertex x="{x * 1000}" y="0" z="{y * 1000}"/>' for x, y, _ in SQUARE)
    triangles = "".join(f'<triangle v1="0" v2="{i}" v3="{i + 1}" {triangle}/>' for i in (1, 2))
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("_rels/.rels", '<Relationships><Relationship Target="/3D/a.model" '
                         'Type="x/3dmodel"/></Relationships>')
        archive.writestr("3D/a.model", '<model><resources><object id="1"><components><component '
                         'p:path="/3D/b.model" objectid="1" transform="1 0 0 0 1 0 0 0 1 70 0 0"/>'
                         '</components></object></resources><build><item objectid="1" '
                         'transform="1 0 0 0 1 0 0 0 1 -70 0 0"/></build></model>')
        archive.writestr("3D/b.model", f'<model><resources>{resources}<object id="1" pid="2"><mesh>'
                         f'<vertices>{vertices}</vertices><triangles>{triangles}</triangles>'
                         '</mesh></object></resources></model>')
    return out.getvalue()


FACE = "f 1 2 3 4\n"
SKY_BLUES = {
    "obj": (square("v ", "0.2 0.8 1") + FACE).encode(),
    "obj to 255": (square("v ", "51 204 255") + FACE).encode(),
    "obj with a NUL": ("# a\0b\n" + square("v ", "0.2 0.8 1") + FACE).encode(),
    "obj from ZBrush": (square("v ") + "#MRGB " + "ff33ccff" * 4 + "\n" + FACE).encode(),
    "ply": ply_square("uchar red,uchar green,uchar blue,uchar alpha", per_vertex="51 204 255 0"),
    "ply in floats": ply_square("float r,float g,float b", per_vertex="0.2 0.8 1"),
    "ply in shorts": ply_square("ushort diffuse_red,ushort diffuse_green,ushort diffuse_blue",
                                per_vertex="13107 52428 65535"),
    "ply packed": ply_square("uint rgba", per_vertex=str(0xff33ccff)),
    "ply by face": ply_square(face="int red,int green,int blue", per_face="51 204 255"),
    "3mf by object": three_mf('<basematerials id="2"><base displaycolor="#33CCFF"/>'
                              '</basematerials>'),
    "3mf by triangle": three_mf('<m:colorgroup id="3"><m:color color="#000000"/>'
                                '<m:color color="#33CCFFFF"/></m:colorgroup>', 'pid="3" p1="1"'),
}


@pytest.mark.parametrize("kind", SKY_BLUES)
def test_a_colour_is_read_however_it_is_spelt(daemon, kind):
    assert_quarters(draw(daemon, SKY_BLUES[kind]), *[[51, 204, 255]] * 4)


def test_a_concave_face_keeps_its_notch(daemon):
    points = [[0.5, 0, 0], [0, 0, 0], [0, 0.5, 0], SQUARE[3], SQUARE[0], SQUARE[1]]
    grey, ground = [204] * 3, [0x35, 0x40, 0x4d]
    assert_quarters(draw(daemon, obj(Mesh(np.array(points), np.arange(6)[None]))),
                    grey, ground, grey, grey)


def test_an_fbx_has_its_colour_and_its_clip(daemon):
    """The square starts a unit to the left, and slides to the middle in one second."""
    objects = """
  Material: 3, "Material::paint", "" {
    Properties70: {
      P: "DiffuseColor", "Color", "", "A",0,1,0
    }
  }
  AnimationStack: 4, "AnimStack::slide", "" {
  }
  AnimationLayer: 5, "AnimLayer::base", "" {
  }
  AnimationCurveNode: 6, "AnimCurveNode::T", "" {
  }
  AnimationCurve: 7, "AnimCurve::", "" {
    KeyTime: *2 {
      a: 0,46186158000
    }
    KeyValueFloat: *2 {
      a: -1,0
    }
  }
}
Connections: {
  C: "OO",3,2
  C: "OO",5,4
  C: "OO",6,5
  C: "OP",6,2,"Lcl Translation"
  C: "OP",7,6,"d|X"
"""
    layer = """    LayerElementMaterial: 0 {
      MappingInformationType: "AllSame"
      ReferenceInformationType: "IndexToDirect"
      Materials: *1 {
        a: 0
      }
    }
    Layer: 0 {
      LayerElement: {
        Type: "LayerElementMaterial"
        TypedIndex: 0
      }
    }
    Vertices"""
    text = fbx(Mesh(np.array(SQUARE), np.arange(4)[None])).decode()
    file = text.replace("\n}\nConnections: {\n", objects).replace("    Vertices", layer).encode()
    ground = [0x35, 0x40, 0x4d]
    assert_quarters(draw(daemon, file, animation="slide", time=0.5), GREEN, ground, GREEN, ground)


def test_a_skinned_fbx_stays_where_its_nodes_put_it(daemon):
    """The square is under two nodes that double it and lift it, and is bound there to one bone."""
    def model(number, name, key, value):
        return (f'  Model: {number}, "Model::{name}", "Null" {{\n    Version: 232\n'
                f'    Properties70: {{\n      P: "{key}", "{key}", "", "A",{value}\n    }}\n  }}\n')

    def array(name, *values):
        return f'    {name}: *{len(values)} {{\n      a: {",".join(map(str, values))}\n    }}\n'
    unit = np.eye(4).ravel()
    objects = ("\n" + model(3, "rig", "Lcl Translation", "0,0.25,0")
               + model(4, "top", "Lcl Scaling", "2,2,2") + model(5, "bone", "Lcl Scaling", "1,1,1")
               + '  Deformer: 6, "Deformer::", "Skin" {\n  }\n'
               + '  Deformer: 7, "SubDeformer::", "Cluster" {\n' + array("Indexes", 0, 1, 2, 3)
               + array("Weights", 1, 1, 1, 1) + array("Transform", *unit)
               + array("TransformLink", *unit) + "  }\n}\nConnections: {\n"
               + "".join(f'  C: "OO",{link}\n' for link in "4,0 3,4 2,3 5,0 6,1 7,6 5,7".split()))
    text = fbx(Mesh(np.array(SQUARE) / 2, np.arange(4)[None])).decode()
    file = text.replace('\n}\nConnections: {\n  C: "OO",2,0\n', objects).encode()
    alpha = draw(daemon, file, background="transparent").frame()[..., 3]
    assert (alpha[:16, 3:-3] == 255).all() and not alpha[16:].any()


def dae(effects=""):
    lying = " ".join(f"{x} 0 {y}" for x, y, _ in SQUARE)
    return f"""<?xml version="1.0"?><COLLADA version="1.4.1"><asset><up_axis>Z_UP</up_axis></asset>
{effects}
<library_geometries><geometry id="g"><mesh><source id="p"><float_array id="a" count="12">{lying}
</float_array><technique_common><accessor source="#a" count="4" stride="3"><param name="X"/>
<param name="Y"/><param name="Z"/></accessor></technique_common></source><vertices id="v">
<input semantic="POSITION" source="#p"/></vertices><triangles count="2">
<input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2 0 2 3</p></triangles></mesh></geometry>
</library_geometries><library_visual_scenes><visual_scene id="s"><node><instance_geometry url="#g"/>
</node></visual_scene></library_visual_scenes><scene><instance_visual_scene url="#s"/></scene>
</COLLADA>""".encode()


def test_a_dae_stands_upright(daemon):
    for up in "yz":
        reply = draw(daemon, dae(), background="transparent", model={"fit": False, "up": up})
        assert (reply.frame()[2:-2, 2:-2, 3] == 255).all()


def test_a_dae_may_have_spaces_before_its_numbers(daemon):
    effects = """<library_effects><effect id="e"><profile_COMMON><technique sid="t"><blinn>
<emission><color>  0.0 0.0 0.0 1.0 </color></emission><shininess><float>
 50</float></shininess></blinn></technique></profile_COMMON></effect></library_effects>"""
    assert (draw(daemon, dae(effects)).frame() == draw(daemon, dae()).frame()).all()


def test_a_sheared_matrix_keeps_its_shear(daemon):
    matrix = np.array([[-1, 0.7, 0], [0.2, 1, 0], [0, 0.3, 1]])
    node = {"mesh": 0, "matrix": [*np.pad(matrix.T, (0, 1)).ravel()[:15], 1]}
    baked = Mesh(box().points @ matrix.T, box().faces[:, ::-1])
    ours, wanted = (daemon.render(STAGE | {"mesh": data_uri(file.binary())}).frame()
                    for file in (Gltf(box()).having(nodes=[node]), Gltf(baked)))
    assert share_differing(ours, wanted, 4) <= 0.003


REFUSALS = {
    "a joint that its skin lacks": skin().having(skins=[{"joints": [1]}]).binary(),
    "a joint of a skin is missing": skin().having(skins=[{"joints": [1, 9]}]).binary(),
    "65537 joints": skin().having(skins=[{"joints": [1] * 65537}]).binary(),
    "NaN or infinite": Gltf(box()).having(nodes=[{"mesh": 0, "scale": [1e300] * 3}]).binary(),
    "no number of its own": three_mf('<object id="1"/>'),
    "mismatched tag": three_mf("<open>"),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_broken_model_is_refused_with_its_cause(daemon, cause):
    assert cause in draw(daemon, REFUSALS[cause]).problem()["detail"]
