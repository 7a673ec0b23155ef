"""Usage: cut-out-doorway.py DOORWAY DIR EVERY, with the clip's grey frames on standard input."""

import sys
from pathlib import Path

WIDTH, HEIGHT = 800, 600

doorway, out, every = Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3])
labels = [line.split() for line in (doorway / "faces.tsv").read_text().splitlines()[1:]]
for number, frame in enumerate(iter(lambda: sys.stdin.buffer.read(WIDTH * HEIGHT), b"")):
    for at, person, *box in labels if number % every == 0 else []:
        x, y, width, height = map(int, box)
        if int(at) != number or width < 32 or not (doorway / "enrol" / person).exists():
            continue
        left, right = max(x - width // 3, 0), min(x + width * 4 // 3, WIDTH)
        rows = range(max(y - height // 3, 0), min(y + height * 4 // 3, HEIGHT))
        pixels = b"".join(frame[row * WIDTH + left : row * WIDTH + right] for row in rows)
        (out / person).mkdir(parents=True, exist_ok=True)
        header = b"P5 %d %d 255\n" % (right - left, len(rows))
        (out / person / f"{number}.pgm").write_bytes(header + pixels)
