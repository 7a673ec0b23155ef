// The notifications: how each is doing, and the form that sets one up.

import { get, post } from "./api.js";
import { ask, attempt, button, facts, fill, make, problemLine, toast } from "./dom.js";
import { ago, duration } from "./words.js";

/**
 * @typedef {{name: string, server: string, has_token: boolean, format: string, when: string[],
 *   people: string[], cameras: string[], cooldown: number, pictures: boolean, stored: boolean,
 *   sent: number, waiting: number, lost: number, failing: boolean, last_error?: string,
 *   last_error_time?: number}} Receiver
 * @typedef {import("./app.js").Context} Context
 */

/** @type {Record<string, string>} */
const occasions = { known: "People with a name", stranger: "Strangers", unidentified: "Unidentified visitors" };

/** @param {string} label @param {HTMLInputElement} box */
function tick(label, box) {
  return make("label", "tick", box, make("span", "", label));
}

/**
 * A tick box for each of `items`, and for each that is `chosen` though it is no longer there.
 * @param {string} title @param {string[]} items @param {string[]} chosen @param {Record<string, string>} [labels]
 */
function choices(title, items, chosen, labels) {
  const boxes = [...new Set([...items, ...chosen])].map((value) => make("input", { type: "checkbox", value, checked: chosen.includes(value) }));
  return {
    element: boxes.length > 0 && make("fieldset", "ticks", make("legend", "faint", title), ...boxes.map((box) => tick(labels?.[box.value] ?? box.value, box))),
    // The backslash keeps a comma, a quote or a # in a name from meaning anything.
    value: () => boxes.filter((box) => box.checked).map((box) => box.value.replace(/[\\,"'#]/g, "\\$&")).join(","),
  };
}

/** A topic on a public server is as private as its name is hard to guess. */
function newTopic() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(12))];
  return `https://ntfy.sh/srcirls-${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

/** @param {?Receiver} old @param {Context} context */
async function edit(old, { status, refresh }) {
  /** @type {import("./api.js").Person[]} */
  const everyone = (await get("api/people")).people;
  const name = make("input", { name: "name", required: true, value: old?.name ?? "", placeholder: "My phone" });
  const format = make("select", { name: "format" }, make("option", { value: "ntfy" }, "ntfy, an app for phones"), make("option", { value: "json" }, "A webhook, as JSON"));
  const url = make("input", { name: "url", type: "url", required: !old, autocomplete: "off", placeholder: old ? `${old.server}/… (unchanged)` : "https://…" });
  const token = make("input", { name: "token", type: "password", autocomplete: "new-password", placeholder: old?.has_token ? "Kept, unless the address changes" : "" });
  const when = choices("Notify of", Object.keys(occasions), old?.when ?? Object.keys(occasions), occasions);
  const people = choices("Only these people (tick none for all)", everyone.map((person) => person.name), old?.people ?? []);
  const cameras = choices("Only at these cameras (tick none for all)", status.cameras.map((camera) => camera.name), old?.cameras ?? []);
  const cooldown = make("input", { name: "cooldown", type: "number", min: "0", required: true, value: String(old?.cooldown ?? 60) });
  const pictures = make("input", { name: "pictures", type: "checkbox", checked: old?.pictures ?? false });
  const suggest = button("Make up a topic on ntfy.sh", "quiet", () => (url.value = newTopic()));
  const topicHelp = make("p", "faint", "Subscribe to the same topic in the ntfy app now: it is not shown again. Anyone who knows it can read your notifications. ", suggest);
  format.value = old?.format ?? "ntfy";
  format.onchange = () => (topicHelp.hidden = format.value !== "ntfy");
  topicHelp.hidden = format.value !== "ntfy";

  /** @param {string} action */
  async function send(action) {
    if (!when.value()) throw new Error("tick at least one kind of visitor");
    await post(`api/notifications/${action}`, {
      name: name.value, format: format.value, url: url.value, token: token.value, when: when.value(),
      people: people.value(), cameras: cameras.value(), cooldown: cooldown.value, pictures: pictures.checked,
    });
  }

  const problem = problemLine();
  const result = make("span", "known");
  result.setAttribute("role", "status");
  const test = () => {
    fill(result);
    if (url.form?.reportValidity()) attempt(trial, problem, () => send("try").then(() => fill(result, "The test was delivered.")));
  };
  const trial = make("div", "stack tight", make("div", "row", button("Send a test", "", test), result), problem);

  ask({ title: old ? `Change ${old.name}` : "Add a notification", verb: "Save", action: () => send(old ? "change" : "add").then(refresh) },
    !old && make("label", "", "Name", name),
    make("label", "", "Send to", format),
    make("label", "", "Address", url),
    topicHelp,
    make("label", "", "Access token, if the server needs one", token),
    when.element, people.element, cameras.element,
    make("label", "", "Seconds before the same person is reported again", cooldown),
    tick("Send a picture of the face", pictures),
    trial);
}

/** @param {Receiver} receiver @param {Context} context */
function receiverCard(receiver, context) {
  const { name } = receiver;
  const state = make("span");
  const figures = make("div");
  const failure = make("p", "problem");
  const problem = problemLine();
  const test = () => post("api/notifications/try", { name }).then(() => toast(`The test was delivered to ${name}.`));
  const remove = () => ask({ title: `Remove ${name}?`, verb: "Remove", danger: true, action: () => post("api/notifications/remove", { name }).then(context.refresh) });
  /** @type {HTMLElement} */
  const element = make("section", "card padded stack tight",
    make("div", "row apart", make("h3", "clip", name), state), figures, failure, problem,
    make("div", "actions owner",
      button("Send a test", "quiet", () => attempt(element, problem, test)),
      receiver.stored && button("Change", "quiet", () => attempt(element, problem, () => edit(receiver, context))),
      receiver.stored && button("Remove", "quiet danger", remove)));

  /** @param {Receiver} latest */
  function update(latest) {
    Object.assign(state, latest.failing ? { className: "state failed", textContent: "Failing" } : { className: "state online", textContent: "On" });
    fill(figures, facts({
      To: latest.server,
      For: latest.when.map((word) => (word === "known" && latest.people.join(", ")) || occasions[word]).join(", "),
      At: latest.cameras.join(", "),
      Cooldown: latest.cooldown > 0 && duration(latest.cooldown),
      Pictures: latest.pictures ? "Yes" : "No",
      "Set up in": !latest.stored && "The configuration file",
      Sent: latest.sent.toLocaleString(),
      Waiting: latest.waiting > 0 && latest.waiting.toLocaleString(),
      "Given up": latest.lost > 0 && latest.lost.toLocaleString(),
      "Last error": latest.last_error_time ? ago(latest.last_error_time) : "None",
    }));
    fill(failure, latest.failing && latest.last_error);
  }

  return { element, update };
}

/**
 * A part of Health. Only its figures are made anew, so that its buttons keep the focus.
 * @param {Context} context
 */
export function notifications(context) {
  const cards = new Map(context.status.notifications.map((receiver) => [receiver.name, receiverCard(receiver, context)]));
  const problem = problemLine();
  /** @type {HTMLElement} */
  const element = make("div", cards.size > 0 ? "stack tight" : "stack tight owner",
    make("div", "row apart", make("h2", "", "Notifications"), button("Add a notification", "owner", () => attempt(element, problem, () => edit(null, context)))),
    problem,
    cards.size > 0
      ? make("div", "cards", ...[...cards.values()].map((card) => card.element))
      : make("p", "faint", "There are none yet. A notification tells your phone, or another program, when someone comes."));

  /** @param {import("./api.js").ServerStatus} status */
  function update(status) {
    for (const receiver of status.notifications) cards.get(receiver.name)?.update(receiver);
  }

  return { element, update };
}
