// The server's API, as docs/web-api.md describes it. Every address is relative, so that the page
// works behind a proxy that adds a prefix.

/**
 * @typedef {"known" | "unknown" | "undecided"} Status
 * @typedef {{status: Status, name: ?string, reason?: string, stranger?: number}} Verdict
 * @typedef {Verdict & {box: number[]}} Face
 * @typedef {Verdict & {id: number, camera: string, began: number, ended: number,
 *   nearest: ?string, score: ?number, picture: boolean, scene: boolean, clip: boolean,
 *   enrolled?: false, taken_for?: string, frigate_clip?: string}} Visit
 * @typedef {{id: number, count: number, first_seen: number, last_seen: number, best: Visit[]}} Stranger
 * @typedef {{id: string, name: string, faces: string[], last_visit: ?Visit}} Person
 * @typedef {{id: string, name: string, visits: number, last_visit: ?Visit}} MissingPerson
 * @typedef {{id: number, event: string, camera: string, timestamp: number, name: ?string,
 *   stranger?: number}} CameraEvent
 * @typedef {{name: string, state: string, width: number, height: number, frame_rate: number,
 *   analysis_rate: number, load: number, overloaded: boolean, received: number, analysed: number,
 *   held: number, shed: number, reconnections: number, last_error?: string,
 *   last_error_time?: number, advice?: string, decoder?: string}} Camera
 * @typedef {{visits?: number, bytes?: number, lost: number, trouble?: string, notice?: string,
 *   held_up?: true}} Kept
 * @typedef {{version: string, uptime: number, people: number, model_is_outdated: boolean,
 *   cameras: Camera[], history: ?Kept, frigate_trouble?: string,
 *   view_only: boolean, has_view_key: boolean, notifications: import("./notifications.js").Receiver[]}} ServerStatus
 * @typedef {{name: ?string, added: number, skipped: {file: string, reason: string}[],
 *   warnings: string[]}} Enrolment
 * @typedef {Record<string, string | number | boolean | null | undefined>} Fields
 */

/** The server's answer when it will not or cannot. */
export class Refusal extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * Leaves out the fields that have no value.
 * @param {Fields} fields
 */
export function encode(fields) {
  return new URLSearchParams(
    Object.entries(fields)
      .filter(([, value]) => (value ?? "") !== "")
      .map(([name, value]) => [name, String(value)]),
  );
}

/** @param {string} url @param {RequestInit} [options] @returns {Promise<any>} */
async function call(url, options) {
  const response = await fetch(url, options);
  if (response.status === 401) location.reload();
  const reply = await response.json().catch(() => ({ error: `the server said ${response.status}` }));
  if (!reply.success) throw new Refusal(response.status, reply.error);
  return reply;
}

/** @param {string} path @param {Fields} [fields] */
export function get(path, fields = {}) {
  return call(`${path}?${encode(fields)}`);
}

/** @param {string} path @param {Fields} [fields] @param {File[]} [files] */
export function post(path, fields = {}, files = []) {
  const form = new FormData();
  encode(fields).forEach((value, name) => form.append(name, value));
  for (const file of files) form.append("picture", file);
  return call(path, {
    method: "POST",
    body: files.length > 0 ? form : encode(fields),
    headers: { "X-Requested-With": "srcirls" },
  });
}

/**
 * Calls `step` now, and again `pause` milliseconds after each call has ended, while the tab is in
 * sight. A step that fails is tried again like any other.
 * @param {() => Promise<void>} step @param {number} pause @param {AbortSignal} [signal]
 */
export async function repeat(step, pause, signal) {
  while (!signal?.aborted) {
    if (!document.hidden) await step().catch(() => {});
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}
