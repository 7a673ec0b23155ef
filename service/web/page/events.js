// The cameras' events, as they happen.

import { get, repeat } from "./api.js";
import { byId } from "./dom.js";

const KEPT = 100;

/**
 * The latest last.
 * @type {import("./api.js").CameraEvent[]}
 */
export const events = [];

const news = new EventTarget();

/** @param {() => void} listener @param {AbortSignal} signal */
export function onEvents(listener, signal) {
  news.addEventListener("events", listener, { signal });
}

async function fetchEvents() {
  const reply = await get("api/events", { after: events[events.length - 1]?.id }).catch(() => null);
  byId("offline").hidden = reply !== null;
  if (!reply?.events.length) return;
  events.push(...reply.events);
  events.splice(0, events.length - KEPT);
  news.dispatchEvent(new Event("events"));
}

/** Resolves once the events so far are there. */
export async function followEvents() {
  await fetchEvents();
  repeat(fetchEvents, 700);
}
