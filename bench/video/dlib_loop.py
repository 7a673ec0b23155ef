"""The face_recognition package on every frame, with its defaults."""

import cv2
import face_recognition
from peer_loop import Found, Picture, main


class FaceRecognition:
    max_distance = 0.6  # its default tolerance

    def faces(self, picture: Picture) -> Found:
        rgb = cv2.cvtColor(picture, cv2.COLOR_BGR2RGB)
        places = face_recognition.face_locations(rgb)
        boxes = [(left, top, right - left, bottom - top) for top, right, bottom, left in places]
        return list(zip(boxes, face_recognition.face_encodings(rgb, places), strict=True))


if __name__ == "__main__":
    main(FaceRecognition, colour=True)
