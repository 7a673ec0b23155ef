"""broken-forms.py URL KEY: posts seeded damaged and oversized forms, and checks each status."""

import http.client
import random
import sys
import urllib.parse

PART = b'--b\r\nContent-Disposition: form-data; name="a"; filename=a.jpg\r\n\r\nvalue\r\n'
END = b"--b--\r\n"


def post(body: bytes, kind: str = "multipart/form-data; boundary=b") -> int:
    url = urllib.parse.urlsplit(sys.argv[1])
    connection = http.client.HTTPConnection(url.netloc)
    headers = {"Content-Type": kind, "Authorization": f"Bearer {sys.argv[2]}"}
    connection.request("POST", url.path, body, headers)
    status = connection.getresponse().status
    connection.close()
    return status


def main() -> None:
    whole = 2 * PART + END
    assert post(whole) == 200
    for length in range(1, len(whole) - 2):
        assert post(whole[:length]) == 400, length

    chance = random.Random(1)
    for _ in range(300):
        body = bytearray(whole)
        for _ in range(3):
            body[chance.randrange(len(body))] = chance.choice(b'\0\r\n-b";=*:%&\xff')
        assert post(bytes(body)) in (200, 400), body
        assert post(bytes(body), "application/x-www-form-urlencoded") == 200, body

    assert post(256 * PART + END) == 200
    assert post(400_000 * PART + END) == 413
    assert post(b"--b\r\n" + 5_000_000 * b"a: b\r\n" + b"\r\nvalue\r\n" + END) == 400


if __name__ == "__main__":
    main()
