"""What a sequence keeps from frame to frame must not show: each frame is as if drawn alone."""
import json

import numpy as np
import pytest

from service import data_uri, png_file

PICTURE = data_uri(png_file(np.random.default_rng(1).integers(0, 256, (9, 12, 4), dtype=np.uint8)))
FLAT = "shader_type canvas_item; uniform float k; void fragment() { COLOR = vec4(UV, %s, 0.5); }"
SOLID = "shader_type spatial; void fragment() { ALBEDO = vec3(0.2, 0.4, TIME); %s }"


@pytest.mark.parametrize("job, looks", [
    ({"shader": FLAT % "k"}, 1),
    ({"shader": FLAT % "TIME"}, 6),
    ({"shader": FLAT % "k", "uniforms": {"k": {"from": 0, "to": 1}}}, 6),
    ({"shader": SOLID % "", "antialias": False}, 6),
    ({"shader": SOLID % "ALPHA = 0.5;", "antialias": False}, 6),
])
def test_a_frame_is_as_if_drawn_alone(daemon, job, looks):
    job = job | {"width": 24, "height": 16, "frames": 6, "fps": 10, "background": PICTURE}
    reply = daemon.render(job)
    frames = reply.frames()
    assert len({frame.tobytes() for frame in frames}) == looks
    assert np.array_equal(frames[5], daemon.render(job | {"range": [5, 5]}).frames()[0])
    listed = json.loads(reply.archive().read("manifest.json"))["frames"]
    assert [each["time"] for each in listed] == pytest.approx(np.arange(6) / 10)
