"""deepstack_clients.py URL KEY: uses an empty server through both stock clients.

The current folder holds pictures of 640x480, in which the face is around (270, 195).
"""

import sys
import urllib.parse
from pathlib import Path

import deepstack.core
import deepstack_sdk


def read(name: str) -> bytes:
    return Path(f"{name}.jpg").read_bytes()


def try_deepstack_python(url: str, key: str) -> None:
    port = urllib.parse.urlsplit(url).port
    client = deepstack.core.DeepstackFace(ip="127.0.0.1", port=port, api_key=key, timeout=120)

    assert client.get_registered_faces() == []
    assert client.register("Ada Łęcka", read("ada1")) == "face added"
    assert client.register("Ada Łęcka", read("ada2")) == "face updated"
    assert client.get_registered_faces() == ["Ada Łęcka"]

    [face] = client.detect(read("ada3"))
    assert 200 < face["x_min"] < 270 < face["x_max"] < 345, face
    assert 95 < face["y_min"] < 195 < face["y_max"] < 280, face
    [face] = client.recognize(read("ada3"))
    assert face["userid"] == "Ada Łęcka" and face["confidence"] > 0.8, face
    assert [face["userid"] for face in client.recognize(read("eve1"))] == ["unknown"]

    try:
        deepstack.core.DeepstackFace(ip="127.0.0.1", port=port, timeout=120).recognize(read("ada3"))
    except deepstack.core.DeepstackException:
        return
    raise AssertionError("a client without the key got in")


def try_deepstack_sdk(url: str, key: str) -> None:
    client = deepstack_sdk.Face(deepstack_sdk.ServerConfig(url, api_key=key))

    assert client.registerFace([read("ben1"), read("wall")], "Ben")
    assert list(client.listFaces()) == ["Ada Łęcka", "Ben"]
    assert len(client.detectFace(read("ben2"))) == 1
    assert [face.userid for face in client.recognizeFace(read("ben2"))] == ["Ben"]
    assert client.deleteFace("Ben")
    assert [face.userid for face in client.recognizeFace(read("ben2"))] == ["unknown"]


if __name__ == "__main__":
    try_deepstack_python(*sys.argv[1:])
    try_deepstack_sdk(*sys.argv[1:])
