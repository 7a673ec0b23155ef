// Each camera's latest picture, and the events.

import { get, repeat } from "./api.js";
import { empty, fill, make } from "./dom.js";
import { events, onEvents } from "./events.js";
import { ago, cameraState, clock, who } from "./words.js";

const SHOWN_EVENTS = 9;

/** These reasons only mean that a verdict is on its way, so they get no label. */
const PASSING = ["pending", "changed"];

/** @param {import("./api.js").Face} face @param {{width: number, height: number}} frame */
function faceBox(face, frame) {
  const [x, y, width, height] = face.box.map((length, i) => (100 * length) / (i % 2 ? frame.height : frame.width));
  const label = !PASSING.includes(face.reason ?? "") && make("span", "", who(face));
  const box = make("div", `box ${face.status}${y + height > 88 ? " low" : ""}`, label);
  Object.assign(box.style, { left: `${x}%`, top: `${y}%`, width: `${width}%`, height: `${height}%` });
  return box;
}

/**
 * Moves each label that covers an earlier one to below it, or to above where there is no room.
 * @param {HTMLElement} frame
 */
function separateLabels(frame) {
  const bounds = frame.getBoundingClientRect();
  /** @type {{left: number, right: number, top: number}[]} */
  const placed = [];
  for (const label of frame.querySelectorAll("span")) {
    const { left, right, top, width, height } = label.getBoundingClientRect();
    const across = Math.max(bounds.left - left, Math.min(0, bounds.right - right));
    const step = height + 2;
    /** @param {number} y */
    const isFree = (y) => y >= bounds.top && y + height <= bounds.bottom &&
      placed.every((other) => other.right <= left + across || other.left >= right + across || Math.abs(other.top - y) >= height);
    const down = [0, 1, -1, 2, -2, 3, -3, 4, -4].map((n) => n * step).find((shift) => isFree(top + shift)) ?? 0;
    label.style.transform = `translate(${across - width / 2}px, ${down}px)`;
    placed.push({ left: left + across, right: right + across, top: top + down });
  }
}

/** @param {string} name @param {number} pause @param {AbortSignal} signal */
function cameraCard(name, pause, signal) {
  const screen = make("div", "screen", make("p"));
  const state = make("span");
  const card = make("section", "card camera", screen, make("div", "row apart", make("h2", "clip", name), state));

  async function update() {
    const { top, bottom } = card.getBoundingClientRect();
    if (bottom < 0 || top > innerHeight) return;

    const { camera, frame } = await get("api/camera", { name });
    Object.assign(state, cameraState(camera));
    if (!frame) return fill(screen, make("p", "", camera.last_error ?? "No video yet"));

    const image = make("img", { src: `data:image/jpeg;base64,${frame.jpeg}`, alt: `The latest picture from ${name}` });
    const isLive = camera.state === "online";
    /** @type {import("./api.js").Face[]} */
    const faces = isLive ? frame.faces : [];
    const shown = make("div", isLive ? "frame" : "frame stale", image, ...faces.map((face) => faceBox(face, frame)));
    shown.style.setProperty("--aspect", String(frame.width / frame.height));
    await image.decode();
    fill(screen, shown);
    separateLabels(shown);
  }

  repeat(update, pause, signal);
  return card;
}

/** @param {import("./api.js").CameraEvent} event */
function eventItem(event) {
  const status = event.name ? "known" : event.stranger || event.event === "unknown" ? "unknown" : "undecided";
  const visitor = status === "undecided" ? "Someone" : who({ ...event, status });
  const verb = { enter: " came", leave: " left", unidentified: " is here, but cannot be recognised" }[event.event] ?? " is here";
  return make("li", "",
    make("span", "clip", make("b", status, visitor), verb),
    make("time", "faint", clock(event.timestamp, "medium")),
    make("span", "faint clip", event.camera));
}

/** @param {import("./api.js").Visit} visit */
function visitItem(visit) {
  return make("li", "",
    make("span", "clip", make("b", visit.status, visit.status === "undecided" ? "Someone" : who(visit)), " came"),
    make("time", "faint", ago(visit.began)),
    make("span", "faint clip", visit.camera));
}

/** @param {import("./api.js").Visit[]} earlier Shown until there is an event. @param {AbortSignal} signal */
function eventsCard(earlier, signal) {
  const list = make("div");
  function update() {
    const items = events.length > 0 ? events.slice(-SHOWN_EVENTS).reverse().map(eventItem) : earlier.map(visitItem);
    fill(list, items.length > 0 ? make("ul", "events", ...items) : make("p", "faint", "Nobody has come by yet."));
  }
  update();
  onEvents(update, signal);
  return make("section", "card padded stack tight", make("h2", "", "Events"), list);
}

/** @param {boolean} canNameStrangers */
function firstSteps(canNameStrangers) {
  const strangers = make("a", { href: "#strangers" }, "Strangers");
  return make("div", "card padded notice",
    make("h2", "", "Nobody has a name yet"),
    make("p", "",
      ...(canNameStrangers ? ["Look into a camera, then name your face under ", strangers, ". Or add"] : ["Add"]),
      " photos under ", make("a", { href: "#people" }, "People"), "."));
}

/** @type {import("./app.js").View} */
export async function now({ status, signal }) {
  const { cameras } = status;
  const pause = 300 * Math.min(cameras.length, 4);
  const earlier = status.history?.visits ? (await get("api/visits", { limit: SHOWN_EVENTS })).visits : [];
  return [
    status.people === 0 && firstSteps(status.history !== null && cameras.length > 0),
    cameras.length === 0
      ? empty("No cameras", "The DeepStack API works without one. To watch one, go to ", make("a", { href: "#cameras" }, "Cameras"), ".")
      : make("div", "now", make("div", "cameras", ...cameras.map(({ name }) => cameraCard(name, pause, signal))), eventsCard(earlier, signal)),
  ];
}
