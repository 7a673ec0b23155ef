// How the cameras and the history are doing.

import { get, repeat } from "./api.js";
import { facts, fill, make } from "./dom.js";
import { ago, cameraState, duration, size } from "./words.js";

/** @param {import("./api.js").Camera} camera */
function cameraCard(camera) {
  /** @param {number} frames */
  const share = (frames) => `${frames.toLocaleString()} (${Math.round((100 * frames) / Math.max(camera.received, 1))}%)`;
  return make("section", "card padded stack tight",
    make("div", "row apart", make("h2", "clip", camera.name), make("span", cameraState(camera))),
    facts({
      Picture: camera.width > 0 && `${camera.width} × ${camera.height}`,
      "Frame rate": `${camera.frame_rate.toFixed(1)} a second`,
      Analysed: `${camera.analysis_rate.toFixed(1)} a second`,
      Load: `${(100 * camera.load).toFixed(1)}% of a core`,
      "Quiet frames": share(camera.held),
      "Frames shed": share(camera.shed),
      Reconnections: camera.reconnections.toLocaleString(),
      "Last error": camera.last_error_time ? ago(camera.last_error_time) : "None",
    }),
    make("p", "problem", camera.last_error));
}

/** @param {string} label @param {string} value */
function figure(label, value) {
  return make("p", "card padded", make("span", "faint", label), make("b", "", value));
}

/** @param {import("./api.js").ServerStatus} status */
function report({ cameras, history, uptime, version }) {
  const online = cameras.filter(({ state }) => state === "online");
  return [
    history?.trouble && make("div", "card padded", make("h2", "", "Visits are not being kept"), make("p", "problem", history.trouble)),
    make("div", "figures",
      figure("Cameras online", `${online.length} of ${cameras.length}`),
      figure("Running for", duration(uptime)),
      history && figure("Visits kept", history.visits?.toLocaleString() ?? "?"),
      history && figure("Size of the history", history.bytes ? size(history.bytes) : "?"),
      history && history.lost > 0 && figure("Visits lost", history.lost.toLocaleString())),
    make("div", "cards", ...cameras.map(cameraCard)),
    make("p", "faint", `srcirls ${version}`),
  ];
}

/** @type {import("./app.js").View} */
export async function health({ status, signal }) {
  const area = make("div", "stack", ...report(status));
  repeat(async () => fill(area, ...report(await get("api/status"))), 2000, signal);
  return [area];
}
