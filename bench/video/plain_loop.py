"""The plain loop: YuNet and SFace on every frame at full size and on every face.

It is as lean as such a loop gets: one thread, no colour conversion, networks compiled for a fixed
size and cached on disk, tensors written in place, and only the cells that hold a face decoded.
"""

import os
import sys
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from peer_loop import Found, Picture, Vector, main

# Keeps OpenVINO from importing its converter, which is slow and reports usage to Intel.
sys.modules["openvino.tools.ovc"] = None  # type: ignore[assignment]
import openvino as ov  # noqa: E402

DETECTOR = "face_detection_yunet_2023mar.onnx"
EMBEDDING = "face_recognition_sface_2021dec_int8bq.onnx"
MIN_SCORE = 0.6
MAX_OVERLAP = 0.3
CROP = 112
# Where the five landmarks belong in the crop, as complex numbers x + iy.
TEMPLATE = np.array(
    [38.29 + 51.70j, 73.53 + 51.50j, 56.03 + 71.74j, 41.55 + 92.37j, 70.73 + 92.20j]
)


def align(picture: Picture, landmarks: NDArray[np.complex64]) -> Any:
    """By the least-squares similarity transform, which is one complex factor and an offset."""
    centred = landmarks - landmarks.mean()
    factor = np.vdot(centred, TEMPLATE) / np.vdot(centred, centred)
    offset = TEMPLATE.mean() - factor * landmarks.mean()
    matrix = [[factor.real, -factor.imag, offset.real], [factor.imag, factor.real, offset.imag]]
    return cv2.warpAffine(picture, np.array(matrix), (CROP, CROP), borderMode=cv2.BORDER_REPLICATE)


class PlainLoop:
    # A cosine of 0.5, near which 0.1% of LFW's strangers are named.
    max_distance = (2 - 2 * 0.5) ** 0.5

    def __init__(self) -> None:
        self.core = ov.Core()
        self.core.set_property({"CACHE_DIR": os.environ["PLAIN_LOOP_CACHE"]})
        self.embedding = self.load(EMBEDDING, CROP, CROP)
        self.detectors: dict[tuple[int, int], Any] = {}

    def load(self, name: str, height: int, width: int) -> Any:
        """A request that takes bytes, which is quicker than handing it floats."""
        model = self.core.read_model(Path(os.environ["SRCIRLS_MODEL_DIR"], name))
        for unread in model.get_parameters()[1:]:
            model.remove_parameter(unread)
        model.reshape([1, 3, height, width])
        steps = ov.preprocess.PrePostProcessor(model)
        steps.input().tensor().set_element_type(ov.Type.u8)
        options = {"INFERENCE_NUM_THREADS": "1", "ENABLE_CPU_PINNING": "NO"}
        # OpenVINO would still choose bfloat16, and then find no kernels for it.
        if os.environ.get("ONEDNN_MAX_CPU_ISA") == "AVX2":
            options["INFERENCE_PRECISION_HINT"] = "f32"
        request = self.core.compile_model(steps.build(), "CPU", options).create_infer_request()
        request.get_input_tensor().data[:] = 0
        return request

    def detect(self, picture: Picture) -> list[tuple[list[float], NDArray[np.complex64]]]:
        height, width = picture.shape
        padded = (-(-height // 32) * 32, -(-width // 32) * 32)
        if padded not in self.detectors:
            self.detectors[padded] = self.load(DETECTOR, *padded)
        request = self.detectors[padded]
        request.get_input_tensor().data[0, :, :height, :width] = picture
        outputs = request.infer(share_outputs=True)

        boxes, scores, landmarks = [], [], []
        for stride in (8, 16, 32):
            squared = (outputs[f"cls_{stride}"] * outputs[f"obj_{stride}"]).ravel()
            cells = np.flatnonzero(squared >= MIN_SCORE**2)
            if cells.size == 0:
                continue
            origins = np.stack(np.divmod(cells, padded[1] // stride)[::-1], axis=1)
            values = outputs[f"bbox_{stride}"][0, cells]
            sizes = np.exp(values[:, 2:])
            boxes += (np.hstack([origins + values[:, :2] - sizes / 2, sizes]) * stride).tolist()
            scores += squared[cells].tolist()
            points = outputs[f"kps_{stride}"][0, cells].view(np.complex64)
            landmarks += list((points + (origins @ [1, 1j])[:, None]) * stride)
        return [(boxes[i], landmarks[i]) for i in cv2.dnn.NMSBoxes(boxes, scores, 0, MAX_OVERLAP)]

    def embed(self, crop: Picture) -> Vector:
        self.embedding.get_input_tensor().data[0] = crop
        vector = self.embedding.infer(share_outputs=True)[0].ravel()
        return np.asarray(vector / np.linalg.norm(vector))

    def faces(self, picture: Picture) -> Found:
        return [(box, self.embed(align(picture, points))) for box, points in self.detect(picture)]


if __name__ == "__main__":
    main(PlainLoop, colour=False)
