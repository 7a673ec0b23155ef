"""Usage: encode.py DIR

Encodes every photo under DIR with the face_recognition package and its defaults.
"""

import sys
from pathlib import Path

import face_recognition

if __name__ == "__main__":
    for path in sorted(Path(sys.argv[1]).rglob("*.jpg")):
        face_recognition.face_encodings(face_recognition.load_image_file(path))
