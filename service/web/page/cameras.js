// The cameras: finding, adding, changing, pausing and removing them.

import { get, post, repeat } from "./api.js";
import { showTrial } from "./camera-trial.js";
import { ask, attempt, button, empty, facts, fill, make, openDialog, problemLine } from "./dom.js";
import { cameraState } from "./words.js";

/**
 * @typedef {{name: string, origin: "file" | "page" | "frigate", paused: boolean, has_password: boolean, keys: ?Record<string, string>}} Setup
 *   A camera of the configuration file has no keys.
 * @typedef {{name: string, host: string, onvif: string}} Found
 * @typedef {import("./app.js").Context} Context
 */

/** `post` leaves out an empty field, and the server takes a blank one for a key to remove. */
const REMOVE_KEY = " ";

/**
 * The Test button, and the place of its result.
 * @param {() => import("./api.js").Fields} fields @param {HTMLInputElement} ignore @param {boolean} canDraw
 */
function tester(fields, ignore, canDraw) {
  const problem = problemLine();
  const result = make("div", "stack tight");
  result.setAttribute("role", "status");
  const test = () => attempt(element, problem, async () => {
    fill(result, make("p", "faint", "Connecting to the camera…"));
    const trial = await post("api/cameras/test", fields()).finally(() => fill(result));
    fill(result, ...showTrial(trial, ignore), canDraw && make("p", "faint", "Drag over the picture to mark a region to ignore, such as the street, a screen or the camera's clock."));
    result.scrollIntoView({ block: "nearest" });
  });
  /** @type {HTMLElement} */
  const element = make("div", canDraw ? "trial stack tight" : "trial fixed stack tight", make("div", "row", button("Test", "", test)), problem, result);
  return { element, test };
}

/** @param {Context} context @param {?Setup} old @param {Found} [found] */
function edit({ refresh }, old, found) {
  const keys = old?.keys ?? {};
  /** @param {string} name @param {Partial<HTMLInputElement>} [more] */
  const field = (name, more) => make("input", { name, value: keys[name] ?? "", autocomplete: "off", autocapitalize: "none", spellcheck: false, ...more });
  const name = make("input", { name: "name", required: true, value: found?.name ?? "", placeholder: "Front door" });
  const uri = field("uri", old && !keys.uri ? { placeholder: "Frigate's restream" } : { required: true, placeholder: "rtsp://192.168.1.20/stream1, or /dev/video0" });
  const user = field("user");
  const password = field("password", { type: "password", autocomplete: "new-password", placeholder: old?.has_password ? "Unchanged" : "" });
  const motion = field("motion-uri", { placeholder: "rtsp://192.168.1.20/stream2" });
  const minFace = field("min-face", { type: "number", min: "0", placeholder: "Automatic" });
  const fingerprint = field("fingerprint");
  const ignore = field("ignore", { placeholder: "x,y,width,height;…" });

  /** Only what has changed, so that the keys that this form lacks stay as they are. */
  function changes() {
    const changed = [uri, user, password, motion, minFace, fingerprint, ignore].filter((input) => input.value !== (keys[input.name] ?? ""));
    return { onvif: found?.onvif, ...Object.fromEntries(changed.map((input) => [input.name, input.value || REMOVE_KEY])) };
  }

  const trial = tester(() => ({ name: old?.name, ...changes() }), ignore, true);
  const save = () => post(`api/cameras/${old ? "change" : "add"}`, { name: old?.name ?? name.value, ...changes() }).then(refresh);
  ask({ title: old ? `Change ${old.name}` : `Add ${found ? `the camera at ${found.host}` : "a camera"}`, verb: "Save", action: save },
    !old && make("label", "", "Name", name),
    !found && make("label", "", "Address", uri),
    make("div", "login", make("label", "", "User", user), make("label", "", "Password", password)),
    old?.has_password && make("p", "faint", "If you change the host or the port, type the password again."),
    trial.element,
    make("details", "", make("summary", "", "More settings"), make("div", "stack",
      !found && make("label", "", "A small second stream, which makes a quiet camera cheaper", motion),
      make("label", "", "Smallest face to look for, in pixels", minFace),
      make("label", "", "Regions to ignore, in pixels", ignore),
      make("label", "", "SHA-256 fingerprint of the camera's certificate", fingerprint))));
  return trial;
}

/** @param {Context} context @param {Setup[]} known */
function find(context, known) {
  const problem = problemLine();
  const result = make("div", "", make("p", "faint", "Looking for cameras on the local network…"));
  const dialog = openDialog("Find cameras", result, problem);

  /** @param {Found} found */
  function item(found) {
    const same = known.find(({ keys }) => keys?.uri?.split(/[/:]+/)[1] === found.host);
    const add = () => {
      dialog.close();
      edit(context, null, found);
    };
    return make("li", "row apart",
      make("span", "", make("b", "clip", found.name), make("span", "faint", found.host, same && `, added as ${same.name}`)),
      button("Add", "", add));
  }

  attempt(result, problem, async () => {
    /** @type {Found[]} */
    const found = (await post("api/cameras/find").finally(() => fill(result))).cameras;
    fill(result, found.length > 0
      ? make("ul", "found", ...found.map(item))
      : make("p", "", "No camera answered. Turn on ONVIF in the camera's own settings. A camera on another network, or outside this service's container, has to be added by its address."));
  });
}

/** @param {Setup} camera @param {Context} context */
function cameraCard(camera, context) {
  const { name, keys, paused } = camera;
  const state = make("span", "state", paused && "Paused");
  const failure = make("p", "problem");
  const problem = problemLine();
  const pause = () => post("api/cameras/change", { name, paused: paused ? REMOVE_KEY : true }).then(context.refresh);
  const remove = () => ask({ title: `Remove ${name}?`, verb: "Remove", danger: true, action: () => post("api/cameras/remove", { name }).then(context.refresh) },
    make("p", "", keys?.uri ? "Its visits stay in the history." : "This removes the settings that you gave it here. It stays for as long as Frigate has it."));
  function test() {
    if (keys) return edit(context, camera).test();
    const trial = tester(() => ({ name }), make("input"), false);
    openDialog(name, trial.element);
    return trial.test();
  }
  /** @type {HTMLElement} */
  const element = make("section", "card padded stack tight",
    make("div", "row apart", make("h2", "clip", name), state),
    facts(keys
      ? { Address: keys.uri ?? "Frigate's restream", "Second stream": keys["motion-uri"], "Ignored regions": keys.ignore?.split(";").length.toString() }
      : { "Set up in": "The configuration file" }),
    failure, problem,
    make("div", "actions",
      button(keys ? "Test and draw" : "Test", "quiet", test),
      keys && button("Change", "quiet", () => edit(context, camera)),
      keys && button(paused ? "Resume" : "Pause", "quiet", () => attempt(element, problem, pause)),
      camera.origin === "page" && button("Remove", "quiet danger", remove)));

  /** @param {import("./api.js").Camera} latest */
  function update(latest) {
    Object.assign(state, cameraState(latest));
    fill(failure, latest.state !== "online" && latest.last_error);
  }

  return { element, update };
}

/** @type {import("./app.js").View} */
export async function cameras(context) {
  /** @type {Setup[]} */
  const all = (await get("api/cameras")).cameras;
  all.sort((a, b) => a.name.localeCompare(b.name));
  const cards = new Map(all.map((camera) => [camera.name, cameraCard(camera, context)]));

  async function update() {
    /** @type {import("./api.js").ServerStatus} */
    const status = await get("api/status");
    for (const camera of status.cameras) cards.get(camera.name)?.update(camera);
  }

  repeat(update, 2000, context.signal);
  return [
    make("div", "row wrap", button("Find cameras", "primary", () => find(context, all)), button("Add by address", "", () => edit(context, null))),
    all.length > 0
      ? make("div", "cards", ...[...cards.values()].map((card) => card.element))
      : empty("No cameras yet", "Most network cameras can be found. Any other, and a webcam, is added by its address."),
  ];
}
