// The history, by day.

import { encode, get } from "./api.js";
import { corrections, nameList } from "./corrections.js";
import { button, empty, facts, make, noHistory, openDialog, visitPicture } from "./dom.js";
import { happening } from "./happening.js";
import { offerNews, pages } from "./paging.js";
import { clock, count, day, duration, who, whyUndecided } from "./words.js";

const PAGE = 60;

/** @typedef {import("./api.js").Visit} Visit */

/** @param {Visit} visit @param {() => unknown} onChange */
function openVisit(visit, onChange) {
  const large = visitPicture(visit, "The face");
  large.classList.add(visit.scene ? "small" : "large");
  openDialog(visit.status === "undecided" ? "Undecided" : who(visit),
    happening(visit),
    visit.frigate_clip && make("a", { href: visit.frigate_clip, target: "_blank", rel: "noreferrer" }, "Open Frigate's clip"),
    large,
    visit.reason && make("p", "", whyUndecided(visit)),
    visit.enrolled === false && make("p", "", `${visit.name} is no longer enrolled. You can erase their visits under `, make("a", { href: "#people" }, "People"), "."),
    facts({
      When: `${day(visit.began)}, ${clock(visit.began, "medium")}`,
      Stayed: duration(visit.ended - visit.began),
      Camera: visit.camera,
      Score: visit.score === null ? "Set by you" : visit.name && visit.score.toFixed(2),
    }),
    corrections({ target: { id: visit.id }, label: "this visit", mistakenFor: visit.taken_for ?? null, onChange }));
}

/** @param {Visit} visit @param {() => unknown} onChange */
function tile(visit, onChange) {
  const element = button(visitPicture(visit, ""), "bare", () => openVisit(visit, onChange));
  element.id = `visit-${visit.id}`;
  element.append(
    make("b", `clip ${visit.name ? "" : visit.status}`, who(visit)),
    visit.enrolled === false ? make("span", "faint", "No longer enrolled") : "",
    make("span", "faint clip", `${clock(visit.began)} · ${visit.camera}`));
  return element;
}

/**
 * The value of each option is a part of the address.
 * @param {string} id
 * @param {string} chosen
 * @param {[string, import("./api.js").Fields][]} choices
 */
function menu(id, chosen, choices) {
  const options = choices.map(([label, fields]) => make("option", { value: String(encode(fields)) }, label));
  const select = make("select", { id }, ...options);
  select.value = chosen;
  return select;
}

/** @param {Record<string, string>} filter @param {string[]} people @param {string[]} cameras */
function filters({ person, status, stranger, camera, from, date, all }, people, cameras) {
  /**
   * Keeps a choice that the address makes, though the lists lack it.
   * @param {string} key
   * @param {string[]} values
   * @param {string} [chosen]
   */
  const choices = (key, values, chosen) =>
    [...new Set([...values, chosen ?? ""])].filter(Boolean).map((value) =>
      /** @type {[string, import("./api.js").Fields]} */ ([key === "stranger" ? `Stranger ${value}` : value, { [key]: value }]));

  const visitor = menu("person", String(encode({ person, status, stranger })), [
    ["Everyone", {}],
    ["Strangers", { status: "unknown" }],
    ["Undecided", { status: "undecided" }],
    ...choices("stranger", [], stranger),
    ...choices("person", people, person),
  ]);
  const place = menu("camera", String(encode({ camera })), [["All cameras", {}], ...choices("camera", cameras, camera)]);
  const last = make("input", { id: "date", type: "date", value: date ?? "" });
  const first = make("input", { id: "from", type: "date", value: from ?? "" });
  const faceless = make("input", { id: "all", type: "checkbox", checked: Boolean(all) });
  const form = make("div", "filters",
    make("label", "", "Who", visitor),
    make("label", "", "Camera", place),
    make("label", "", "From", first),
    make("label", "", "Up to", last),
    make("label", "row", faceless, "Include visits without a picture"));

  form.onchange = () => {
    // A year that is still being typed is a valid date too.
    if (first.value.startsWith("0") || last.value.startsWith("0")) return;
    const parts = [visitor.value, place.value, String(encode({ from: first.value, date: last.value, all: faceless.checked ? 1 : null }))];
    location.hash = `visits?${parts.filter(Boolean).join("&")}`;
  };
  return form;
}

/**
 * Who came on the day of `time`, how often and when. It counts the visits that are not shown yet too.
 * @param {number} time Unix seconds @param {import("./api.js").Fields} fields
 */
function summary(time, fields) {
  const list = make("ul", "summary");
  /** @param {number} hour */
  const at = (hour) => new Date(time * 1000).setHours(hour, 0, 0, 0) / 1000;

  /** @param {import("./api.js").Verdict & {count: number, first_seen: number, last_seen: number}} total */
  function item({ name, status, count: visits, first_seen: first, last_seen: last }) {
    const when = [...new Set([clock(first), clock(last)])].join(" to ");
    return make("li", "card", make("b", `clip ${name ? "" : status}`, name ?? (status === "unknown" ? "Strangers" : "Undecided")),
      make("span", "faint", `${count(visits, "visit")}, ${when}`));
  }

  get("api/visits/summary", { ...fields, since: at(0), until: at(24) }).then((reply) => list.append(...reply.summary.map(item)), () => {});
  return list;
}

/** @type {import("./app.js").View} */
export async function visits(context) {
  const { status, query, refresh } = context;
  if (!status.history) return [noHistory()];

  const filter = Object.fromEntries(query);
  /** @param {string | undefined} date @param {string} time */
  const moment = (date, time) => date && new Date(`${date}T${time}`).getTime() / 1000;
  const { from, date, all, ...chosen } = filter;
  const fields = { ...chosen, since: moment(from, "00:00"), until: moment(date, "24:00"), picture: all ? null : true };
  /** @type {{people: import("./api.js").Person[], missing: import("./api.js").MissingPerson[]}} */
  const { people, missing } = await get("api/people");
  const days = make("div", "stack");
  /** @type {Visit[]} */
  const shown = [];
  let lastDay = "";
  let tiles = days;

  async function fetchPage() {
    const last = shown[shown.length - 1];
    return (await get("api/visits", { ...fields, until: last?.began ?? fields.until, until_id: last?.id, limit: PAGE })).visits;
  }

  const more = await pages(shown, PAGE, fetchPage, (visit) => {
    if (day(visit.began) !== lastDay) {
      lastDay = day(visit.began);
      tiles = make("div", "tiles");
      days.append(make("section", "stack tight", make("h2", "", lastDay), summary(visit.began, fields), tiles));
    }
    return tiles.appendChild(tile(visit, refresh));
  });

  const isFiltered = String(query) !== "";
  context.heading.append(make("a", { href: `api/visits/csv?${encode(fields)}`, download: "" }, "Download as CSV"));
  offerNews(context, shown.length === 0 && !isFiltered);
  return [
    filters(filter, [...people, ...missing].map(({ name }) => name), status.cameras.map(({ name }) => name)),
    shown.length > 0 ? days : empty("No visits", isFiltered ? "No visit matches these filters." : "Each face that a camera sees will appear here."),
    more,
    nameList(people),
  ];
}
