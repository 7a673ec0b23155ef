"""srcirls-watch as Home Assistant sees it. tests/home-assistant/run calls this.

check.py CHECKOUT DOORWAY
"""

import asyncio
import contextlib
import logging
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator, Callable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import yaml
from homeassistant import auth, bootstrap, config_entries, core, loader
from homeassistant.components import image
from homeassistant.setup import async_setup_component

CHECKOUT, DOORWAY = map(Path, sys.argv[1:])
KNOWN, LAST_PERSON = "event.door_known_person", "sensor.door_last_person"
PICTURE, LAST_SEEN = "image.door_visitor", "sensor.people_ada_last_seen"
SECOND_VISIT = 280 / 30  # seconds into the film
CONFIGURATION = """
[mqtt]
host=127.0.0.1
pictures=true
[camera door]
uri=rtsp://127.0.0.1:8554/live
gallery=home.gallery
"""


def run(command: str, *arguments: str | Path) -> None:
    subprocess.run([*command.split(), *arguments], check=True)


@contextlib.contextmanager
def running(*command: str | Path) -> Iterator[None]:
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        try:
            yield
        finally:
            process.terminate()


def camera(video: str) -> contextlib.AbstractContextManager[None]:
    return running("/usr/bin/python3", CHECKOUT / "bench/watch/rtsp_camera.py", video, "8554")


def prepare() -> None:
    """A gallery, a film in which Ada comes twice, and one in which nobody does."""
    Path("people").mkdir()
    for name, person in ("Ada", "p01"), ("Bob", "p41"):
        Path("people", name).symlink_to(DOORWAY / "enrol" / person)
    run("srcirls-gallery build home.gallery people")
    ffmpeg = "ffmpeg -nostdin -v error"
    x264 = ["-preset", "ultrafast", "-g", "30"]
    visit = "trim=end_frame=130,tpad=start=30:stop=120,loop=1:280,tpad=stop=900,setpts=N/30/TB"
    run(ffmpeg, "-i", DOORWAY / "doorway.mp4", "-vf", visit, *x264, "twice.mp4")
    run(ffmpeg, "-f", "lavfi", "-i", "color=d=300:r=10", *x264, "empty.mp4")
    Path("watch.conf").write_text(CONFIGURATION)
    Path("configuration.yaml").touch()
    Path("broker.conf").write_text(
        "user root\nlistener 1883\nallow_anonymous true\nlog_dest none\n"
    )


class Home:
    def __init__(self, hass: Any) -> None:
        self.hass = hass
        self.notifications: list[tuple[str, bytes]] = []

    async def notify(self, call: Any) -> None:
        """In place of a phone, which would fetch the picture now."""
        entity = call.data["data"]["image"].removeprefix("/api/image_proxy/")
        picture = await image.async_get_image(self.hass, entity)
        self.notifications.append((call.data["message"], picture.content))

    def state(self, entity: str) -> str | None:
        return getattr(self.hass.states.get(entity), "state", None)

    async def expect(self, claim: str, holds: Callable[[], bool]) -> None:
        for _ in range(900):
            if holds():
                print(f"ok: {claim}", flush=True)
                return
            await asyncio.sleep(0.1)
        sys.exit(f"failed: {claim}\n{self.hass.states.async_all()}")


@contextlib.asynccontextmanager
async def home_assistant() -> AsyncIterator[Home]:
    """Its core, MQTT and automations. What it stores lasts to the next start."""
    automation = yaml.safe_load((CHECKOUT / "examples/home-assistant.yaml").read_text())
    configuration = {"automation": [automation]}
    home = Home(hass := core.HomeAssistant(str(Path.cwd())))
    hass.config.skip_pip = True
    loader.async_setup(hass)
    hass.config_entries = config_entries.ConfigEntries(hass, configuration)
    await bootstrap.async_load_base_functionality(hass)
    hass.auth = await auth.auth_manager_from_config(hass, [], [])
    hass.services.async_register("notify", "mobile_app_my_phone", home.notify)
    try:
        for domain in "homeassistant", "mqtt", "automation":
            assert await async_setup_component(hass, domain, configuration), domain
        if not hass.config_entries.async_entries("mqtt"):
            flow = await hass.config_entries.flow.async_init("mqtt", context={"source": "user"})
            plain = {"set_client_cert": False, "set_ca_cert": "off"}
            broker = {"broker": "127.0.0.1", "other_settings": plain}
            await hass.config_entries.flow.async_configure(flow["flow_id"], broker)
        await hass.async_start()
        yield home
    finally:
        await hass.async_stop(force=True)


async def check_visits() -> None:
    async with home_assistant() as home:
        await home.expect(
            "a dead camera is unavailable", lambda: home.state(KNOWN) == "unavailable"
        )
        with camera("twice.mp4"):
            await home.expect(
                "the second visit comes",
                lambda: home.hass.states.get(KNOWN).attributes.get("time", 0) > SECOND_VISIT,
            )
            await home.expect("each visit notifies once", lambda: len(home.notifications) == 2)
            await home.expect("the last person is Ada", lambda: home.state(LAST_PERSON) == "Ada")
        await home.expect(
            "the notifications have her name and a JPEG",
            lambda: all(
                text == "Ada is at the door" and picture.startswith(b"\xff\xd8")
                for text, picture in home.notifications
            ),
        )
        seen = home.hass.states.get(LAST_SEEN)
        await home.expect(
            "she was last seen just now, at the door",
            lambda: (
                (datetime.now(UTC) - datetime.fromisoformat(seen.state)).total_seconds() < 60
                and seen.attributes["camera"] == "door"
            ),
        )
        await home.expect(
            "a lost camera is unavailable", lambda: home.state(KNOWN) == "unavailable"
        )


async def check_restart_and_removal() -> None:
    async with home_assistant() as home:
        with camera("empty.mp4"):
            await home.expect(
                "after a restart of both, the entities are back",
                lambda: (
                    all(
                        home.state(entity) not in (None, "unknown", "unavailable")
                        for entity in (LAST_PERSON, LAST_SEEN, PICTURE)
                    )
                    and home.state(KNOWN) != "unavailable"
                ),
            )
            await asyncio.to_thread(run, "srcirls-gallery remove home.gallery Ada")
            await home.expect(
                "a removed person is gone, and the others stay",
                lambda: (
                    home.state(LAST_SEEN) is None
                    and home.state(LAST_PERSON) == "unknown"
                    and home.state("sensor.people_bob_last_seen") == "unknown"
                ),
            )
            await home.expect("none of that notifies", lambda: not home.notifications)


def main() -> None:
    logging.basicConfig(level=logging.ERROR)
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        prepare()
        with running("mosquitto", "-c", "broker.conf"):
            for check in check_visits, check_restart_and_removal:
                with running("srcirls-watch", "watch.conf"):
                    asyncio.run(check())


if __name__ == "__main__":
    main()
