"""Reads and alters backups by docs/backups.md alone.

read-backup.py unpack BACKUP FOLDER
read-backup.py alter BACKUP COPY SQL
read-backup.py mutate BACKUP FOLDER COUNT
"""

import ctypes
import random
import re
import sqlite3
import sys
from pathlib import Path


class Hash(ctypes.Structure):
    _fields_ = (("low", ctypes.c_uint64), ("high", ctypes.c_uint64))


def checksum(data: bytes) -> bytes:
    compute = ctypes.CDLL("libxxhash.so.0").XXH3_128bits
    compute.restype = Hash
    found = compute(data, ctypes.c_size_t(len(data)))
    return int(found.high << 64 | found.low).to_bytes(16, "big")


def unpack(path: str, folder: str) -> None:
    content = Path(path).read_bytes()
    assert checksum(content[:-16]) == content[-16:]
    backup = sqlite3.connect(path)
    assert backup.execute("PRAGMA application_id").fetchone() == (0x53524942,)
    assert backup.execute("PRAGMA user_version").fetchone() == (1,)
    assert backup.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    for name, size in backup.execute("SELECT name, size FROM files").fetchall():
        pieces = backup.execute("SELECT data FROM pieces WHERE name = ? ORDER BY start", [name])
        file = Path(folder, name)
        file.parent.mkdir(parents=True, exist_ok=True)
        assert file.write_bytes(b"".join(data for (data,) in pieces)) == size


def alter(path: str, copy: str, sql: str) -> None:
    Path(copy).write_bytes(Path(path).read_bytes()[:-16])
    backup = sqlite3.connect(copy)
    backup.executescript(sql)
    backup.close()
    content = Path(copy).read_bytes()
    Path(copy).write_bytes(content + checksum(content))


def mutate(path: str, folder: str, count: str) -> None:
    """Damaged copies with right checksums, so that the damage reaches the readers behind it."""
    content = Path(path).read_bytes()[:-16]
    chance = random.Random(23)
    # The database's header, its first pages' headers, its schema and names, and the configurations.
    marks = rb"CREATE TABLE files|watch\.conf|cameras\.conf|\[general\]|\[history\]|\[camera "
    places = [16, 100, 4096, 8192, 12288, *(found.start() for found in re.finditer(marks, content))]
    for number in range(int(count)):
        copy = bytearray(content)
        for _ in range(chance.randint(1, 2)):
            at = min(chance.choice(places) + chance.randrange(48), len(copy) - 1)
            copy[at] = chance.choice(b'\0\1\n\xff/.=[]#"a9 ')
        Path(folder, f"{number}.backup").write_bytes(copy + checksum(bytes(copy)))


if __name__ == "__main__":
    if sys.argv[1] == "unpack":
        unpack(*sys.argv[2:])
    elif sys.argv[1] == "mutate":
        mutate(*sys.argv[2:])
    else:
        alter(*sys.argv[2:])
