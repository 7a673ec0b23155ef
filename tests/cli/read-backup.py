"""Reads and alters backups by docs/backups.md alone.

read-backup.py unpack BACKUP FOLDER
read-backup.py alter BACKUP COPY SQL
"""

import ctypes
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


if __name__ == "__main__":
    if sys.argv[1] == "unpack":
        unpack(*sys.argv[2:])
    else:
        alter(*sys.argv[2:])
