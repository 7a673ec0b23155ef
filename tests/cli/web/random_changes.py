"""random_changes.py SEED STEPS: changes a gallery at random under srcirls-watch, which is stopped
and killed in between. After each step the history must hold just the visits that the orders so far
leave, each under its own person's name.

It runs in a folder with home.gallery, and made-up faces in faces/p1 to faces/p24."""

import copy
import json
import random
import re
import shutil
import signal
import subprocess
import sys
import time
import urllib.parse
import urllib.request
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

GALLERY = "home.gallery"
CONFIG = f"[general]\ngallery={GALLERY}\nstranger-rate=0.1\n[web]\nport=0\n[history]\n"
NEW_GALLERY = ("--cropped", "--projection", "gradient", "--dim", "25")
NAMES = [f"p{number}" for number in range(1, 13)]
PATIENCE = 90


@dataclass(frozen=True)
class Person:
    face: int
    serial: int


@dataclass(frozen=True)
class Order:
    serial: int
    person: Person
    heir: Person | None


@dataclass
class Gallery:
    """What the file should say."""

    enrolled: dict[str, Person]
    absent: dict[str, Person] = field(default_factory=dict)
    orders: list[Order] = field(default_factory=list)


def tool(command: str, *arguments: str) -> str:
    print("  ", command, *arguments)
    return subprocess.check_output(["srcirls-gallery", command, GALLERY, *arguments], text=True)


def await_equal(look: Callable[[], Any], expected: Any) -> None:
    deadline = time.monotonic() + PATIENCE
    while (seen := look()) != expected:
        assert time.monotonic() < deadline, f"expected {expected}\nbut saw {seen}"
        time.sleep(0.05)


class Service:
    def __init__(self) -> None:
        Path("watch.conf").write_text(CONFIG)
        with open("log", "w") as log, open("events", "w") as events:
            self.process = subprocess.Popen(
                ["srcirls-watch", "watch.conf"], stdout=events, stderr=log
            )
        await_equal(lambda: " serving http" in Path("log").read_text(), True)
        self.url = re.findall(r"http://\S+", Path("log").read_text())[0]

    def call(self, path: str, **fields: Any) -> Any:
        """A POST if there are fields."""
        key = Path("web.key").read_text().strip()
        body = urllib.parse.urlencode(fields).encode() if fields else None
        request = urllib.request.Request(self.url + path, body, {"Authorization": f"Bearer {key}"})
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
            return json.load(reply)

    def play(self, camera: str, clip: Path) -> None:
        Path("watch.conf").write_text(f"{CONFIG}[camera {camera}]\nuri={clip}\n")
        self.process.send_signal(signal.SIGHUP)
        await_equal(
            lambda: f'"camera":"{camera}","event":"leave"' in Path("events").read_text(), True
        )

    def end(self, number: int) -> None:
        self.process.send_signal(number)
        assert self.process.wait() == (0 if number == signal.SIGTERM else -number)


class World:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.serial = 0
        self.gallery = Gallery(
            {name: Person(i + 1, 0) for i, name in enumerate([*NAMES[:7], "Zoë 李"])}
        )
        self.copies = [(Path(GALLERY).read_bytes(), copy.deepcopy(self.gallery))]
        self.service: Service | None = None

        # What the history should say.
        self.visits: dict[int, Person] = {}
        self.names: dict[Person, str] = {}
        self.done: set[Order] = set()
        self.n_visits = self.n_erased = self.n_missing = 0

    def count(self) -> int:
        self.serial += 1
        return self.serial

    def someone(self) -> str:
        """Mostly one who has visits to lose."""
        people = self.gallery.enrolled
        weights = [5 if person in self.visits.values() else 1 for person in people.values()]
        return self.random.choices(list(people), weights)[0]

    def free_name(self) -> str:
        taken = self.gallery.enrolled | self.gallery.absent
        return self.random.choice(
            [name for name in NAMES if name not in taken] or [f"n{self.count()}"]
        )

    def free_face(self) -> int:
        taken = {person.face for person in self.gallery.enrolled.values()}
        return self.random.choice(sorted(set(range(1, 25)) - taken))

    def running(self) -> Service:
        self.service = self.service or Service()
        self.check()
        return self.service

    def check(self) -> None:
        if not (service := self.service):
            return
        for order in self.gallery.orders:
            if order not in self.done:
                self.done.add(order)
                self.carry_out(order)
        self.names |= {person: name for name, person in self.gallery.enrolled.items()}
        people = json.loads(tool("info", "--json"))["people"]
        await_equal(
            lambda: {
                (p["id"], p["name"], len(p["faces"])) for p in service.call("api/people")["people"]
            },
            {(p["id"], p["name"], p["faces"]) for p in people},
        )
        enrolled = self.gallery.enrolled.values()
        self.n_missing += any(person not in enrolled for person in self.visits.values())
        await_equal(
            lambda: {
                visit["id"]: (visit["name"], visit.get("enrolled", True))
                for visit in service.call("api/visits?limit=1000")["visits"]
            },
            {number: (self.names[who], who in enrolled) for number, who in self.visits.items()},
        )

    def carry_out(self, order: Order) -> None:
        for number in [n for n, person in self.visits.items() if person == order.person]:
            if order.heir:
                self.visits[number] = order.heir
                self.names.setdefault(order.heir, self.names[order.person])
            else:
                del self.visits[number]
                self.n_erased += 1

    # The steps

    def visit(self) -> None:
        service = self.running()
        face = self.gallery.enrolled[self.random.choice(list(self.gallery.enrolled))].face
        clip = Path(f"{face}.mkv")
        if not clip.exists():
            film = f"-loop 1 -r 10 -i faces/p{face}/2.pgm -t 2 -c:v ffv1 {clip}"
            subprocess.run(["ffmpeg", "-nostdin", "-v", "error", *film.split()], check=True)
        camera = f"c{self.count()}"
        service.play(camera, clip)
        last = json.loads(Path("events").read_text().splitlines()[-1])
        path = f"api/visits?camera={camera}"
        await_equal(
            lambda: [visit["name"] for visit in service.call(path)["visits"]], [last["name"]]
        )
        number = service.call(path)["visits"][0]["id"]
        if last["name"]:
            self.visits[number] = self.gallery.enrolled[last["name"]]
            self.n_visits += 1
        else:
            service.call("api/visits/forget", id=number)

    def add(self) -> None:
        """Someone new, perhaps under a name that was another's; or someone absent again."""
        name = self.random.choice([*self.gallery.absent, self.free_name()])
        person = self.gallery.absent.pop(name, None) or Person(self.free_face(), self.count())
        tool("add", name, f"faces/p{person.face}")
        self.gallery.enrolled[name] = person

    def rename_one(self, name: str, new_name: str) -> None:
        tool("rename", name, new_name)
        self.gallery.enrolled[new_name] = self.gallery.enrolled.pop(name)

    def rename(self) -> None:
        self.rename_one(self.someone(), self.free_name())

    def swap(self) -> None:
        one, other = self.someone(), self.someone()
        if one != other:
            for name, new_name in (one, "spare"), (other, one), ("spare", other):
                self.rename_one(name, new_name)

    def remove_face(self) -> None:
        """With a rename, which once made it look like a removal."""
        name = self.someone()
        people = json.loads(tool("info", "--json", "--faces"))["people"]
        faces = [
            face["id"] for person in people if person["name"] == name for face in person["list"]
        ]
        for face in faces[1:]:
            tool("remove", name, "--face", face)
        self.rename_one(name, self.free_name())

    def retrain(self) -> None:
        name = self.someone()
        self.running().call("v1/vision/face/delete", userid=name)
        self.gallery.absent[name] = self.gallery.enrolled.pop(name)

    def note_order(self, name: str, heir: str | None) -> None:
        people = self.gallery.enrolled
        self.gallery.orders.append(
            Order(self.count(), people.pop(name), people[heir] if heir else None)
        )

    def choose_order(self) -> tuple[str, str | None]:
        name, heir = self.someone(), self.someone()
        return name, heir if heir != name and self.random.random() < 0.4 else None

    def order_by_tool(self) -> None:
        name, heir = self.choose_order()
        if heir:
            tool("merge", name, heir)
        else:
            tool("remove", name)
        self.note_order(name, heir)
        # The service may be anywhere in carrying it out.
        if self.service and self.random.random() < 0.5:
            time.sleep(self.random.uniform(0, 0.6))
            self.kill()
            self.running()

    def order_on_page(self) -> None:
        service = self.running()
        name, heir = self.choose_order()
        reply = service.call(
            f"api/people/{'merge' if heir else 'remove'}", name=name, to=heir or ""
        )
        if not self.maybe_undo(reply):
            self.note_order(name, heir)
            self.running()

    def forget(self) -> None:
        service = self.running()
        if self.visits:
            number = self.random.choice(list(self.visits))
            if not self.maybe_undo(service.call("api/visits/forget", id=number)):
                del self.visits[number]
                self.n_erased += 1

    def maybe_undo(self, reply: Any) -> bool:
        assert self.service
        fate = self.random.choice(["undo", "kill", "stand"])
        print("  ", fate)
        if fate == "undo":
            self.service.call("api/undo", undo=reply["undo"])
        elif fate == "kill":
            self.kill()
        return fate == "undo"

    def copy_in(self) -> None:
        self.copies.append((Path(GALLERY).read_bytes(), copy.deepcopy(self.gallery)))
        content, gallery = self.random.choice(self.copies[:-1])
        Path(GALLERY).write_bytes(content)
        self.gallery = copy.deepcopy(gallery)

    def build(self) -> None:
        """All but one, over the file or after deleting it."""
        people, dropped = self.gallery.enrolled, self.someone()
        self.gallery.absent[dropped] = people.pop(dropped)
        shutil.rmtree("build", ignore_errors=True)
        for name, person in people.items():
            shutil.copytree(f"faces/p{person.face}", f"build/{name}")
        if self.random.random() < 0.5:
            Path(GALLERY).unlink()
            self.gallery = Gallery(
                {name: Person(p.face, self.count()) for name, p in people.items()}
            )
        tool("build", "build", "--force", *NEW_GALLERY)

    def stop(self, number: int = signal.SIGTERM) -> None:
        if self.service:
            self.service.end(number)
        self.service = None

    def kill(self) -> None:
        self.stop(signal.SIGKILL)

    def step(self) -> None:
        steps: list[Callable[[], None]] = [self.visit] * 8 + [self.add, self.rename, self.swap]
        steps += [
            self.remove_face,
            self.retrain,
            self.forget,
            self.copy_in,
            self.copy_in,
            self.build,
        ]
        steps += [self.order_by_tool, self.order_on_page] * 2 + [self.stop, self.kill]
        step = self.random.choice(steps) if len(self.gallery.enrolled) > 5 else self.add
        print(step.__name__)
        step()
        self.check()


def main() -> None:
    world = World(int(sys.argv[1]))
    try:
        for _ in range(int(sys.argv[2])):
            world.step()
        world.running()
        world.stop()
    finally:
        world.kill()
    print(f"{world.n_visits} visits, {world.n_erased} erased")
    assert world.n_visits > world.n_erased > 0 and world.n_missing > 0


if __name__ == "__main__":
    main()
