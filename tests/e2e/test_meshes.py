"""Mesh files, seen through `comic` with no dots, where every pixel depends on the normal."""
import struct
from pathlib import Path

import numpy as np
import pytest

from meshes import Gltf, Mesh, box, fbx, obj, ply, ring, stl, stl_text
from service import data_uri, share_differing

RING = ring()
BARE_RING = Mesh(RING.points, RING.faces)
Y_TO_Z = np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]])


def render(daemon, file, **job):
    return daemon.render({"effect": "comic", "mesh": data_uri(file), "width": 96, "height": 96,
                          "uniforms": {"style": "outline", "edge_solid": 0.01}} | job)


def assert_alike(daemon, file, other, share=0.002, **job):
    ours, wanted = render(daemon, file, **job).frame(), render(daemon, other).frame()
    assert (wanted[..., 3] > 0).mean() > 0.1
    assert share_differing(ours, wanted, 2) <= share


def from_windows(text):
    return b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n")


@pytest.mark.parametrize("write", [
    obj, ply, lambda mesh: ply(mesh, "binary_little_endian"),
    lambda mesh: ply(mesh, "binary_big_endian"), lambda mesh: Gltf(mesh, indexed=False).binary(),
    lambda mesh: from_windows(Gltf(mesh).text())])
def test_one_mesh_gives_one_picture_in_any_format(daemon, write):
    assert_alike(daemon, write(RING), Gltf(RING).binary())


@pytest.mark.parametrize("write", [
    obj, stl, stl_text, fbx, lambda mesh: stl(mesh, b"solid, yet binary") + b"\n",
    lambda mesh: stl(mesh, b"plywood"), lambda mesh: bytes(84) + stl(mesh)[84:],
    lambda mesh: from_windows(fbx(mesh)), lambda mesh: Gltf(mesh).binary()])
def test_a_mesh_without_normals_gets_smooth_ones(daemon, write):
    assert_alike(daemon, write(BARE_RING), Gltf(RING).binary(), share=0.01)


def test_a_box_of_quads_keeps_its_hard_edges(daemon):
    corners = box().points[box().faces]
    normals = np.repeat(corners.mean(axis=1), 4, axis=0)
    flat = Mesh(corners.reshape(-1, 3), np.arange(24).reshape(6, 4), normals)
    assert_alike(daemon, b"mtllib absent.mtl\n" + obj(box(), corner="{}/"), Gltf(flat).binary())


def test_an_obj_may_colour_only_some_of_its_vertices(daemon):
    file = b"v 9 9 9\nv -1 -1 0 1 0 0\nv 1 -1 0 1 0 0\nv 0 1 0 1 0 0\nf 2 3 4\n"
    shader = "shader_type spatial; render_mode unshaded; void fragment() { ALBEDO = COLOR.rgb; }"
    frame = render(daemon, file, effect=None, uniforms=None, shader=shader).frame()
    assert frame[48, 48].tolist() == [255, 0, 0, 255]


def test_a_binary_ply_may_have_crlf_and_start_with_a_line_feed(daemon):
    header, body = ply(box(), "binary_little_endian").split(b"end_header\n")
    assert_alike(daemon, from_windows(header + b"end_header\n") + b"\n" + body[1:], obj(box()))


def test_z_up_is_the_jobs_word_for_an_stl_and_the_files_own_for_an_fbx(daemon):
    lying, standing = BARE_RING.moved(Y_TO_Z), stl(BARE_RING)
    assert_alike(daemon, stl(lying), standing, model={"up": "z"})
    assert_alike(daemon, fbx(lying, up_axis=2), standing)
    assert_alike(daemon, fbx(lying, up_axis=2), standing, model={"up": "z"})
    as_saved = render(daemon, stl(lying), model={"up": "y"}).frame()
    assert share_differing(as_saved, render(daemon, standing).frame(), 2) > 0.05


def test_nested_mirrored_and_stretched_nodes_keep_faces_and_normals_outward(daemon):
    nodes = [{"children": [1], "rotation": [0.5 ** 0.5, 0, 0, 0.5 ** 0.5]},
             {"mesh": 0, "scale": [-1, 2, 1], "translation": [3e7, 0, 0]}]
    matrix = Y_TO_Z @ np.diag([-1, 2, 1])
    baked = Mesh(RING.points @ matrix.T, RING.faces[:, ::-1], RING.normals @ np.linalg.inv(matrix))
    assert_alike(daemon, Gltf(RING).having(nodes=nodes).binary(), Gltf(baked).binary())


def test_units_and_distance_from_the_origin_do_not_matter(daemon):
    in_millimetres = BARE_RING.moved(1000 * np.eye(3), offset=50000)
    on_a_map = BARE_RING.moved(offset=[400000, 600000, 0])
    for file in (stl(in_millimetres), obj(on_a_map), ply(on_a_map), stl_text(on_a_map)):
        assert_alike(daemon, file, stl(BARE_RING), share=0.005)


def skinned_ring():
    """One joint lifts half of the ring far out of its stored bounds. Gives the result too."""
    lifted = RING.points[:, :1] > 0
    file = Gltf(BARE_RING).attribute("JOINTS_0", lifted * [1, 0, 0, 0], "u1")
    file.attribute("WEIGHTS_0", np.tile([1, 0, 0, 0], (len(lifted), 1)))
    skin = {"joints": [1, 2], "inverseBindMatrices": file.accessor([np.eye(4).ravel()] * 2)}
    nodes = [{"mesh": 0, "skin": 0, "scale": [9, 1, 1]}, {"children": [2]},
             {"translation": [0, 2, 0]}]
    file.having(nodes=nodes, skins=[skin], scenes=[{"nodes": [0, 1]}])
    return file, BARE_RING.moved(offset=lifted * [0, 2, 0])


def test_a_skin_stands_in_its_files_pose(daemon):
    file, posed = skinned_ring()
    assert_alike(daemon, file.binary(), obj(posed))
    del file.tree["skins"][0]["inverseBindMatrices"]
    assert_alike(daemon, file.binary(), obj(posed))


@pytest.mark.parametrize("file", [skinned_ring()[0].binary(), obj(box().moved(offset=1e5))],
                         ids=["skinned", "far off"])
def test_a_mesh_stays_whole_in_a_portrait_frame_through_a_turn(daemon, file):
    turn = {"rotation": {"from": [0, 0, 0], "to": [0, 360, 0]}}
    for frame in render(daemon, file, width=48, frames=8, loop=True, model=turn).frames():
        covered = frame[..., 3] > 0
        assert covered[1:-1, 1:-1].sum() == covered.sum() > 150


def test_draco_is_decoded(daemon):
    """The file is ring(12, 6) after `draco_transcoder -qp 16 -qn 14`."""
    file = (Path(__file__).parent / "ring-draco.glb").read_bytes()
    assert_alike(daemon, file, Gltf(ring(12, 6)).binary())


def test_draco_may_hold_more_vertices_than_16_bits_can_number(daemon):
    """The file is ring(300, 220), less its normals, after `draco_transcoder -qp 14`."""
    file = (Path(__file__).parent / "ring-draco-large.glb").read_bytes()
    assert_alike(daemon, file, Gltf(ring(300, 220).moved()).binary(), share=0.01)
    assert "damaged" in render(daemon, file.replace(b"DRACO", b"DRACX")).problem()["detail"]


def test_meshopt_is_decoded(daemon):
    """The file is ring(12, 6) after `gltfpack -cc -vn 12`."""
    file = (Path(__file__).parent / "ring-meshopt.glb").read_bytes()
    assert_alike(daemon, file, Gltf(ring(12, 6)).binary())
    assert "damaged" in render(daemon, file[:-40] + bytes(20) + b"\xff" * 20).problem()["detail"]


def test_attributes_may_be_packed_into_integers(daemon):
    file = Gltf(RING).attribute("POSITION", np.round(RING.points * 20000), "<i2")
    file.packed("NORMAL", RING.normals, "i1").having(extensionsRequired=["KHR_mesh_quantization"])
    assert_alike(daemon, file.text(), Gltf(RING).binary(), share=0.01)
    file, posed = skinned_ring()
    file.packed("WEIGHTS_0", np.tile([1, 0, 0, 0], (len(RING.points), 1)), "u1")
    assert_alike(daemon, file.binary(), obj(posed))


def test_packed_uvs_are_stretched_back_as_their_material_says(daemon):
    transform = {"KHR_texture_transform": {"offset": [0, 0.5], "scale": [16, 2]}}
    file = Gltf(box()).packed("TEXCOORD_0", np.tile([0.05, 0.05], (8, 1)), "<u2").having(
        materials=[{"pbrMetallicRoughness": {"baseColorTexture": {"extensions": transform}}}])
    file.primitive["material"] = 0
    shader = """shader_type spatial; render_mode unshaded;
        void fragment() { ALBEDO = vec3(step(distance(UV, vec2(0.8, 0.6)), 0.001)); }"""
    frame = render(daemon, file.binary(), effect=None, uniforms=None, shader=shader).frame()
    assert frame[48, 48].tolist() == [255] * 4


def test_morph_targets_stand_at_their_default_weights(daemon):
    file, stretch = Gltf(BARE_RING), RING.points * [0, 2, 0]
    dense, listed = file.accessor(stretch), file.accessor([[0, 0, 4]] * 16)
    values = file.tree["accessors"][listed].pop("bufferView")
    file.tree["accessors"][listed] |= {"count": len(stretch), "sparse": {
        "count": 16, "values": {"bufferView": values},
        "indices": file.tree["accessors"][file.accessor(np.arange(16)[:, None], "u1")]}}
    file.primitive["targets"] = [{"POSITION": target} for target in (dense, dense, listed)]
    file.tree["meshes"][0]["weights"] = [0.5, 0, 0.25]
    moves = stretch / 2 + np.outer(np.arange(len(stretch)) < 16, [0, 0, 1])
    assert_alike(daemon, file.binary(), obj(BARE_RING.moved(offset=moves)))


def instanced(**motions):
    file = Gltf(RING)
    attributes = {name: file.accessor(rows) for name, rows in motions.items()}
    extension = {"EXT_mesh_gpu_instancing": {"attributes": attributes}}
    return file.having(nodes=[{"mesh": 0, "extensions": extension}]).binary()


def test_instances_are_drawn_as_nodes_would_be(daemon):
    places, turns = [[-1, 0, 0], [1, 0, 0]], [[0, 0, 0, 1], [0.6, 0, 0, 0.8]]
    nodes = [{"mesh": 0, "translation": place, "rotation": turn}
             for place, turn in zip(places, turns)]
    assert_alike(daemon, instanced(TRANSLATION=places, ROTATION=turns),
                 many_rings(2).having(nodes=nodes).binary())


def test_materials_cost_a_warning_and_nothing_else(daemon):
    file = Gltf(RING).having(
        extensionsRequired=["KHR_texture_basisu"], images=[{"uri": "absent.ktx2"}],
        textures=[{"extensions": {"KHR_texture_basisu": {"source": 0}}}],
        materials=[{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}])
    file.primitive["material"] = 0
    assert "textures are not used" in render(daemon, file.binary()).warnings()


def test_a_buffer_in_another_file_is_never_opened(daemon, tmp_path):
    file, buffer = Gltf(RING), tmp_path / "ring.bin"
    buffer.write_bytes(file.data)
    assert "ring.bin" in render(daemon, file.text(uri=str(buffer))).problem()["detail"]


def many_rings(count):
    return Gltf(RING).having(nodes=[{"mesh": 0}] * count, scenes=[{"nodes": list(range(count))}])


REFUSALS = {
    "KHR_gaussian_splatting": Gltf(RING).having(
        extensionsRequired=["KHR_gaussian_splatting"]).binary(),
    "does not fit its data": instanced(TRANSLATION=[[0, 0, 0]] * 2, SCALE=[[1, 1, 1]]),
    "at least 6144000 triangles": instanced(SCALE=np.ones((6000, 3))),
    "NaN": Gltf(Mesh(RING.points * [1, np.nan, 1], RING.faces, RING.normals)).binary(),
    "lacks a vertex": Gltf(Mesh(RING.points, RING.faces + 1)).binary(),
    "differ in length": Gltf(RING).attribute("COLOR_0", [[1, 1, 1]]).binary(),
    "scale of zero": Gltf(RING).having(nodes=[{"mesh": 0, "scale": [0, 0, 0]}]).binary(),
    "UTF-16": obj(box()).decode().encode("utf-16"),
    "cut off": Gltf(RING).binary()[:-100],
    "cut off after 10 of 12": stl(box())[:-60],
    "at least 5120000 triangles": many_rings(5000).binary(),
    "at least 6000000 triangles": bytes(80) + struct.pack("<I", 6000000) + bytes(50),
    "10001 corners": obj(Mesh(RING.points, np.arange(10001)[None] % 512)),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_refusal_names_its_cause(daemon, cause):
    problem = render(daemon, REFUSALS[cause]).problem()
    assert problem["field"] == "mesh" and cause in problem["detail"]
