"""onvif-camera.py HOST CLAIMED_HOST USER PASSWORD: ipycam, with a grey picture.

It listens on HOST, and names CLAIMED_HOST in every address that it gives out. Prints a line once
it is ready. Run it only in a network namespace of its own: it announces itself by multicast.
"""

import sys
import time

import numpy as np
from ipycam import CameraConfig, IPCamera

host, claimed_host, user, password = sys.argv[1:]
config = CameraConfig(
    name="Porch%20%3Cb%3E",
    local_ip=host,
    username=user,
    password=password,
    main_width=640,
    main_height=360,
    main_fps=5,
    sub_width=320,
    sub_height=180,
)
camera = IPCamera(config)
camera.start()
config.local_ip = claimed_host
print("ready", flush=True)
while True:
    camera.stream(np.full((360, 640, 3), 120, np.uint8))
    time.sleep(0.1)
