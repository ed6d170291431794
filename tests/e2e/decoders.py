"""Other people's decoders. Each reads an animation's bytes to its frames and their seconds."""
import base64
import http.server
import io
import json
import os
import queue
import shutil
import signal
import subprocess
import tempfile
import threading
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image, ImageSequence

CHROMIUM_FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
                  "--disable-background-networking", "--disable-component-update", "--disable-sync"]


@dataclass
class Animation:
    frames: np.ndarray  # frame, y, x, RGBA
    seconds: list
    plays: int = None  # 0 for ever; None where the decoder does not say


def pillow(data):
    image = Image.open(io.BytesIO(data))
    frames, seconds = [], []
    for frame in ImageSequence.Iterator(image):
        frames.append(np.asarray(frame.convert("RGBA")))
        seconds.append(frame.info.get("duration", 0) / 1000)
    return Animation(np.array(frames), seconds)


def ffmpeg_frames(width, height, *arguments):
    raw = subprocess.run(["ffmpeg", "-v", "error", *arguments, "-fps_mode", "passthrough",
                          "-f", "rawvideo", "-pix_fmt", "rgba", "-"],
                         stdout=subprocess.PIPE, check=True).stdout
    return np.frombuffer(raw, np.uint8).reshape(-1, height, width, 4)


def ffmpeg(data, *options):
    with tempfile.NamedTemporaryFile() as file:
        Path(file.name).write_bytes(data)
        probe = json.loads(subprocess.check_output(
            ["ffprobe", "-v", "error", "-of", "json", "-show_entries",
             "stream=width,height:packet=duration_time", file.name]))
        [stream] = probe["streams"]
        frames = ffmpeg_frames(stream["width"], stream["height"], *options, "-i", file.name)
        return Animation(frames, [float(packet["duration_time"]) for packet in probe["packets"]])


def chromium(files):
    """Decodes a list of (MIME type, bytes) in one start of the browser. A video gives one frame,
    its last."""
    page = Path(__file__).with_suffix(".html").read_text().replace(
        "FILES", json.dumps([(kind, base64.b64encode(data).decode()) for kind, data in files]))
    answers = queue.Queue()

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(page.encode())

        def do_POST(self):
            answers.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server, \
            tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        threading.Thread(target=server.serve_forever).start()
        try:
            answer = visit(f"http://127.0.0.1:{server.server_port}/", profile, answers)
        finally:
            server.shutdown()
    assert isinstance(answer, list), answer
    return [Animation(np.array([browser_frame(**frame) for frame in file["frames"]]),
                      file["seconds"], file["plays"]) for file in answer]


def visit(url, profile, answers):
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
    browser = subprocess.Popen(
        [shutil.which("chromium"), *CHROMIUM_FLAGS, *as_root, f"--user-data-dir={profile}", url],
        start_new_session=True)
    try:
        return answers.get(timeout=120)
    finally:
        os.killpg(browser.pid, signal.SIGKILL)
        browser.wait()


def browser_frame(layout, width, data):
    frame = np.frombuffer(base64.b64decode(data), np.uint8).reshape(-1, width, 4)
    return frame[..., [layout.replace("X", "A").index(channel) for channel in "RGBA"]]
