// A list that is fetched a page at a time, and that new events make stale.

import { attempt, button, make, problemLine } from "./dom.js";
import { onEvents } from "./events.js";

/**
 * Shows the first page, and returns a button for the next.
 * @template Item
 * @param {Item[]} items Gains each page.
 * @param {number} limit The length of a full page.
 * @param {() => Promise<Item[]>} fetchPage
 * @param {(item: Item) => HTMLElement} show Returns what the keyboard may go on from.
 */
export async function pages(items, limit, fetchPage, show) {
  async function next() {
    const page = await fetchPage();
    items.push(...page);
    more.hidden = page.length < limit;
    return page.map(show)[0];
  }

  const problem = problemLine();
  const more = button("Show more", "centred", () => attempt(area, problem, async () => (await next())?.focus()));
  const area = make("div", "stack", more, problem);
  await next();
  return area;
}

/**
 * An empty view is refreshed at once. Any other offers a button, so that nothing moves under the
 * user's hand.
 * @param {import("./app.js").Context} context @param {boolean} isEmpty
 */
export function offerNews({ heading, refresh, signal }, isEmpty) {
  const offer = button("Show new visits", "quiet", refresh);
  if (!isEmpty) return onEvents(() => heading.append(offer), signal);

  // A visit is stored a moment after its event, so no event tells when to look.
  const timer = setInterval(() => document.activeElement?.matches("input, select") || refresh(), 2000);
  signal.addEventListener("abort", () => clearInterval(timer));
}
