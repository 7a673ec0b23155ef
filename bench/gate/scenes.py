"""The 1080p videos of the gate's benchmark. Each is made once, in the current folder."""

from pathlib import Path

import cost

FULL_HD = "scale=1920:1080,setsar=1,format=yuv420p"
SENSOR = "noise=alls=3:allf=t"
NIGHT_SENSOR = "noise=alls=10:allf=t"
CAMERA = ["-g", "60", "-sc_threshold", "0", "-bf", "0"]

# A visitor appears just before a key frame, when there is most to catch up on.
VISIT_PIECE = 8
VISIT_START = 1.9
VISITORS = {"s10": "clip2.mp4", "s4": "clip2.webm"}
QUIET_PIECE = 14

SHOT = 2.92
SHOTS = ["s10/clip2.mp4", None, "s4/clip2.webm", "s2/clip2.webm", None, "s29/clip2.webm"]


def ffmpeg(name: str, *arguments: str | Path) -> Path:
    if not Path(name).exists():
        cost.run(["ffmpeg", "-y", *arguments, f"new-{name}"])
        Path(f"new-{name}").rename(name)
    return Path(name)


def encode(name: str, inputs: list[Path], graph: str, *options: str) -> Path:
    files = [word for path in inputs for word in ("-i", str(path))]
    return ffmpeg(name, *files, "-filter_complex", graph, "-an", "-preset", "veryfast", *options)


def in_room(
    data: Path, name: str, seconds: int, visitor: Path | None = None, fit: str = ""
) -> Path:
    """The doorway's first frame, seen by a camera, and `visitor` scaled to `fit` in front."""
    graph = f"[0]trim=end_frame=1,{FULL_HD},loop=-1:1,settb=1/30,setpts=N"
    if visitor:
        graph += (
            f"[room];[1]fps=30,{fit},setpts=PTS-STARTPTS+{VISIT_START}/TB[visit];"
            "[room][visit]overlay=(W-w)/2:H-h:eof_action=pass"
        )
    inputs = [data / "doorway/doorway.mp4", *filter(None, [visitor])]
    return encode(name, inputs, f"{graph},{SENSOR}", "-r", "30", "-t", str(seconds), *CAMERA)


def join(name: str, pieces: list[Path]) -> Path:
    Path("pieces").write_text("".join(f"file {piece}\n" for piece in pieces))
    return ffmpeg(name, "-f", "concat", "-i", "pieces", "-c", "copy")


def quiet(data: Path) -> Path:
    """Without the encoder's first group, which a camera would not repeat."""
    whole = in_room(data, "quiet.mp4", 2 + QUIET_PIECE)
    return ffmpeg("steady.mp4", "-ss", "2", "-i", whole, "-c", "copy")


def talking(data: Path, person: str) -> Path:
    clip = data / "grid/probe" / person / VISITORS[person]
    return in_room(data, f"{person}.mp4", VISIT_PIECE, clip, "scale=480:384")


def camera(data: Path) -> Path:
    """Two quiet pieces, then a piece for each visitor."""
    return join("camera.mp4", [quiet(data)] * 2 + [talking(data, person) for person in VISITORS])


def at_constant_rate(name: str, video: Path, graph: str, rate: str) -> Path:
    return encode(name, [video], graph, *CAMERA, "-b:v", rate, "-maxrate", rate, "-bufsize", rate)


def night_camera(data: Path) -> tuple[Path, Path]:
    """The camera with more noise and at a constant bit rate, and its second stream."""
    main = at_constant_rate("night.mp4", camera(data), NIGHT_SENSOR, "4M")
    return main, at_constant_rate("night-small.mp4", main, "scale=640:360", "512k")


def empty_room(data: Path, pieces: int) -> Path:
    return join(f"empty-{pieces}.mp4", [quiet(data)] * pieces)


def recording(data: Path) -> Path:
    """212 seconds. Someone talks for 3, and people walk through the door for 5.3."""
    lull = [quiet(data)] * 7
    door = data / "doorway/doorway.mp4"
    walking = in_room(data, "walking.mp4", VISIT_PIECE, door, f"trim=end=5.3,{FULL_HD}")
    return join("recording.mp4", [*lull[:4], talking(data, "s10"), *lull, walking, *lull[4:]])


def edited(data: Path) -> Path:
    """Close-ups, cut together with shots of a person from behind, three times over."""
    inputs = [data / (f"grid/probe/{shot}" if shot else "room.mp4") for shot in SHOTS]
    graph = "".join(
        f"[{i}]trim=start={0 if shot else 6},setpts=PTS-STARTPTS,fps=25,"
        f"trim=end_frame={round(25 * SHOT)},{FULL_HD}[{i}v];"
        for i, shot in enumerate(SHOTS)
    )
    graph += "".join(f"[{i}v]" for i in range(len(SHOTS)))
    graph += f"concat={len(SHOTS)},noise=alls=6:allf=t"
    return join("edited.mp4", [encode("shots.mp4", inputs, graph, "-b:v", "8M")] * 3)
