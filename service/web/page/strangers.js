// Those who have no name yet, the most frequent first.

import { get } from "./api.js";
import { corrections, nameList } from "./corrections.js";
import { empty, make, noHistory, visitPicture } from "./dom.js";
import { offerNews, pages } from "./paging.js";
import { ago, count } from "./words.js";

const PAGE = 24;

/** @param {import("./api.js").Stranger} stranger @param {() => unknown} onChange */
function strangerCard({ id, count: visits, last_seen: lastSeen, best }, onChange) {
  const label = `Stranger ${id}`;
  const mistakenFor = best.find((visit) => visit.taken_for)?.taken_for ?? null;
  const card = make("section", "card padded stack tight",
    make("div", "",
      make("h2", "", label),
      make("p", "faint", make("a", { href: `#visits?stranger=${id}` }, count(visits, "visit")), `, last seen ${ago(lastSeen)}`)),
    make("div", "strip", ...best.map((visit) => visitPicture(visit, `${label} at ${visit.camera}`))),
    corrections({ target: { stranger: id }, label, mistakenFor, onChange }));
  return Object.assign(card, { id: `stranger-${id}`, tabIndex: -1 });
}

/** @type {import("./app.js").View} */
export async function strangers(context) {
  if (!context.status.history) return [noHistory()];

  const cards = make("div", "cards");
  /** @type {import("./api.js").Stranger[]} */
  const shown = [];
  const fetchPage = async () => (await get("api/strangers", { offset: shown.length, limit: PAGE })).strangers;
  const [more, { people }] = await Promise.all([
    pages(shown, PAGE, fetchPage, (stranger) => cards.appendChild(strangerCard(stranger, context.refresh))),
    get("api/people"),
  ]);

  offerNews(context, shown.length === 0);
  return [
    shown.length > 0 ? cards : empty("No strangers", "Anyone whom a camera sees clearly, and who has no name, will appear here."),
    more,
    nameList(people),
  ];
}
