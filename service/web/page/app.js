// Shows the view that the address names, such as "#visits?person=Ada".

import { get, post } from "./api.js";
import { cameras } from "./cameras.js";
import { byId, empty, explain, fill, make } from "./dom.js";
import { followEvents } from "./events.js";
import { health } from "./health.js";
import { now } from "./now.js";
import { people } from "./people.js";
import { strangers } from "./strangers.js";
import { visits } from "./visits.js";

/**
 * @typedef {object} Context
 * @property {import("./api.js").ServerStatus} status
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborted when the view is left.
 * @property {HTMLElement} heading The title's row, which may take a button.
 * @property {() => Promise<void>} refresh Makes the view anew.
 * @typedef {(context: Context) => Promise<import("./dom.js").Child[]>} View
 */

/** @type {Record<string, View>} */
const views = { Now: now, Visits: visits, Strangers: strangers, People: people, Cameras: cameras, Health: health };

let shown = new AbortController();

async function show() {
  const [page, query] = location.hash.slice(1).split("?");
  const title = Object.keys(views).find((name) => name.toLowerCase() === page) ?? "Now";
  const h1 = make("h1", { tabIndex: -1 }, title);
  const heading = make("div", "row apart", h1);

  shown.abort();
  shown = new AbortController();
  const { signal } = shown;
  const content = await get("api/status")
    .then((status) => {
      document.body.classList.toggle("view-only", status.view_only);
      return views[title]({ status, query: new URLSearchParams(query), signal, heading, refresh: show });
    })
    .catch((error) => [empty("This cannot be shown", explain(error))]);
  if (signal.aborted) return;

  const focused = document.activeElement?.id;
  const stays = document.title.startsWith(title);
  document.title = `${title} · srcirls`;
  for (const link of document.querySelectorAll("nav a")) {
    if (link.textContent === title) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  fill(byId("view"), make("div", "stack", heading, ...content));
  if (!stays) scrollTo(0, 0);
  ((focused && document.getElementById(focused)) || h1).focus({ preventScroll: true });
}

// A key in the address must not stay in the browser's history.
history.replaceState(null, "", location.pathname + location.hash);
byId("log-out").onclick = () => post("logout").then(() => location.reload());
addEventListener("hashchange", show);
addEventListener("undone", show);
followEvents().then(show);
