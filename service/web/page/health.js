// How the cameras and the history are doing.

import { get, post, repeat } from "./api.js";
import { button, explain, facts, fill, make, toast } from "./dom.js";
import { household } from "./household.js";
import { notifications } from "./notifications.js";
import { ago, cameraState, duration, size } from "./words.js";

/** @param {import("./api.js").Camera} camera */
function cameraCard(camera) {
  /** @param {number} frames */
  const share = (frames) => `${frames.toLocaleString()} (${Math.round((100 * frames) / Math.max(camera.received, 1))}%)`;
  const isWell = ["online", "ended"].includes(camera.state) && !camera.overloaded;
  return make("section", "card padded stack tight",
    make("div", "row apart", make("h2", "clip", camera.name), make("span", cameraState(camera))),
    facts({
      Picture: camera.width > 0 && `${camera.width} × ${camera.height}`,
      Decoder: camera.decoder,
      "Frame rate": `${camera.frame_rate.toFixed(1)} a second`,
      Analysed: `${camera.analysis_rate.toFixed(1)} a second`,
      Load: `${(100 * camera.load).toFixed(1)}% of a core`,
      "Not decoded (quiet)": share(camera.held),
      "Frames shed": share(camera.shed),
      Reconnections: camera.reconnections.toLocaleString(),
      "Last error": camera.last_error_time ? ago(camera.last_error_time) : "None",
    }),
    // An error is red only while the camera is still unwell.
    camera.last_error && make("p", isWell ? "faint" : "problem", camera.last_error),
    camera.advice && make("p", "", camera.advice));
}

/** @param {string} label @param {string} value */
function figure(label, value) {
  return make("p", "card padded", make("span", "faint", label), make("b", "", value));
}

/** @param {string} notice A line for each loss, with commands in backticks. */
function lossCard(notice) {
  /** @param {string} line */
  const paragraph = (line) => make("p", "", ...line.split("`").map((part, i) => (i % 2 ? make("code", "", part) : part)));
  const clear = () => post("api/history/clear-notice").then(() => card.remove(), (error) => toast(explain(error)));
  /** @type {HTMLElement} */
  const card = make("div", "card padded notice stack tight",
    make("div", "row apart", make("h2", "", "The history was deleted or damaged"), button("Dismiss", "quiet owner", clear)),
    ...notice.split("\n").map(paragraph));
  return card;
}

/** @param {import("./api.js").ServerStatus} status */
function report({ cameras, history, uptime, frigate_trouble }) {
  const online = cameras.filter(({ state }) => state === "online");
  return [
    history?.trouble && make("div", "card padded", make("h2", "", "Visits are not being kept"), make("p", "problem", history.trouble)),
    history?.held_up && make("div", "card padded",
      make("h2", "", "Another program is reading the history"),
      make("p", "", "Visits are still kept and erased. What is erased will be overwritten in the file once that program has finished reading.")),
    frigate_trouble && make("div", "card padded",
      make("h2", "", "Trouble with Frigate"),
      ...frigate_trouble.split("\n").map((line) => make("p", "problem", line))),
    make("div", "figures",
      figure("Cameras online", `${online.length} of ${cameras.length}`),
      figure("Running for", duration(uptime)),
      history && figure("Visits kept", history.visits?.toLocaleString() ?? "?"),
      history && figure("Size of the history", history.bytes ? size(history.bytes) : "?"),
      history && history.lost > 0 && figure("Visits lost", history.lost.toLocaleString())),
    make("div", "cards", ...cameras.map(cameraCard)),
  ];
}

/** @type {import("./app.js").View} */
export async function health(context) {
  const { status, signal } = context;
  const receivers = notifications(context);
  const area = make("div", "stack");
  const loss = make("div", { hidden: true });
  /** @type {string | undefined} */
  let notice;

  /** @param {import("./api.js").ServerStatus} latest */
  function update(latest) {
    fill(area, ...report(latest));
    receivers.update(latest);
    // Made anew only when it changes, so that its button keeps the focus.
    if (latest.history?.notice === notice) return;
    notice = latest.history?.notice;
    loss.hidden = !notice;
    fill(loss, notice && lossCard(notice));
  }

  update(status);
  repeat(async () => update(await get("api/status")), 2000, signal);
  const backup = make("a", { href: "api/backup", download: "" }, "Download a backup");
  return [
    loss,
    area,
    receivers.element,
    household(context),
    make("p", "owner", backup, " of the people, the visits and the cameras. It holds no password or key."),
    make("p", "faint", `srcirls ${status.version}`),
  ];
}
