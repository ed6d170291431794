"""The rendering settings of a project.godot."""
import pytest

from projects import GODOT, scene_job, scenes_with_frames, share_unlike_godot


@pytest.mark.parametrize("name", scenes_with_frames("quality"))
def test_a_scene_matches_godot_under_its_projects_settings(daemon, name):
    reply = daemon.render(scene_job("quality", name))
    assert share_unlike_godot(reply, "quality", name) < 0.01
    assert reply.warnings() == ""


@pytest.mark.parametrize("setting, words", [
    ("scaling_3d/mode=2", "FSR 2"),
    ("scaling_3d/scale=0.5", "rendering/scaling_3d/scale is not applied"),
    ("anti_aliasing/quality/use_taa=true", "use_taa is not applied"),
    ("lights_and_shadows/positional_shadow/atlas_size=0", "atlas_size is not applied"),
    ("lights_and_shadows/directional_shadow/size=8192", "is taken as 4096")])
def test_a_setting_that_is_not_applied_is_named(daemon, setting, words):
    job = {"scene": (GODOT / "quality/mipmap-bias.tscn").read_text(), "width": 8, "height": 8,
           "files": {"project.godot": f"[rendering]\n{setting}\n"}}
    assert words in daemon.render(job).warnings()
