// The gallery: who has a name, and by which faces.

import { Refusal, encode, get, post } from "./api.js";
import { announce, nameList, nameQuestion } from "./corrections.js";
import { ask, button, empty, fill, make, openDialog, picture, visitPicture } from "./dom.js";
import { events } from "./events.js";
import { pages } from "./paging.js";
import { offerUndo } from "./undo.js";
import { ago, count } from "./words.js";

const PAGE = 48;
const STRIP = 4;

/** With so many people, there is a search. */
const MANY = 6;

/** Under the server's limits for one request. */
const BATCH = { files: 100, bytes: 30e6 };

/** @typedef {import("./api.js").Person} Person @typedef {() => Promise<void>} Refresh */
/** @typedef {import("./api.js").MissingPerson} MissingPerson */

/** @param {File[]} files */
function batches(files) {
  /** @type {File[][]} */
  const all = [];
  let bytes = Infinity;
  for (const file of files) {
    bytes += file.size;
    if (bytes > BATCH.bytes || all[all.length - 1].length === BATCH.files) {
      all.push([]);
      bytes = file.size;
    }
    all[all.length - 1].push(file);
  }
  return all;
}

/** @param {?string} name Null for a new person. @param {Refresh} refresh */
function addPhotos(name, refresh) {
  const input = make("input", { name: "name", required: true, autocomplete: "off" });
  const photos = make("input", { type: "file", accept: "image/*", multiple: true, required: true });
  const keep = make("input", { type: "checkbox" });
  const insist = make("label", { className: "row", hidden: true }, keep, "It is them: add anyway");
  const question = nameQuestion(input);
  input.setAttribute("list", "names");

  async function action() {
    for (const files of batches([...(photos.files ?? [])])) {
      const fields = { name: name ?? input.value, keep: keep.checked };
      const enrolment = await post("api/people/add", fields, files).catch((error) => {
        if (error instanceof Refusal && error.status === 409) insist.hidden = false;
        throw error;
      });
      announce(enrolment, `Added ${count(enrolment.added, "photo")} of ${enrolment.name}.`);
    }
    await refresh();
  }

  ask({ title: name ? `Add photos of ${name}` : "Add a person", verb: "Add", isReady: question.isSettled, action },
    !name && make("label", "", "Name", input),
    question.element,
    make("label", "", "Photos", photos),
    make("p", "faint", "A few clear photos from different days work best. Only the face is kept."),
    insist);
}

/** @param {string} name @param {Refresh} refresh */
function rename(name, refresh) {
  const input = make("input", { name: "to", value: name, required: true, autocomplete: "off" });
  const action = () => post("api/people/rename", { name, to: input.value }).then(refresh);
  const question = nameQuestion(input, name);
  ask({ title: `Rename ${name}`, verb: "Rename", isReady: question.isSettled, action }, make("label", "", "New name", input), question.element);
  input.select();
}

/** @param {Person | MissingPerson} person @param {Person[]} everyone @param {Refresh} refresh */
function merge({ id, name }, everyone, refresh) {
  const others = everyone.filter((other) => other.id !== id);
  const select = make("select", { required: true },
    make("option", { value: "" }, "Choose…"),
    ...others.map((other) => make("option", { value: other.name }, other.name)));
  const sure = make("input", { type: "checkbox" });
  const insist = make("label", { className: "row", hidden: true }, sure, "They are one person: merge anyway");
  select.onchange = () => {
    sure.checked = false;
    insist.hidden = true;
  };

  async function action() {
    const reply = await post("api/people/merge", { id, to: select.value, check: !sure.checked }).catch((error) => {
      if (error instanceof Refusal && error.status === 409) insist.hidden = false;
      throw error;
    });
    offerUndo(reply, `Merged ${name} into ${select.value}.`);
    await refresh();
  }
  ask({ title: `Merge ${name}`, verb: "Merge", action },
    make("label", "", "Is the same person as", select),
    make("p", "faint", "That person gets these faces and visits. You have a minute to undo this."),
    insist);
}

/** @param {Person | MissingPerson} person @param {Refresh} refresh */
function remove(person, refresh) {
  async function action() {
    offerUndo(await post("api/people/remove", { id: person.id }), `${person.name} is erased.`);
    events.length = 0;
    await refresh();
  }
  const what = "faces" in person ? "Their faces, their visits and all pictures of those visits" : "Their name, their visits and all pictures of those visits";
  ask({ title: `Remove ${person.name}?`, verb: "Remove", danger: true, action },
    make("p", "", `${what} are erased. You have a minute to undo this.`));
}

/** @param {string} id */
function facePicture(id) {
  return picture(`api/people/face?id=${id}`, "");
}

/** @param {?string} name Null for the dismissed. @param {string[]} faces @param {Refresh} refresh */
function faceStrip(name, faces, refresh) {
  const owner = name ?? "a stranger";

  /** @param {string} face */
  function removeFace(face) {
    const isLast = name && faces.length === 1;
    const action = () => post("api/people/remove", { name, face }).then(refresh);
    ask({ title: `Remove this face of ${owner}?`, verb: "Remove", danger: true, action },
      make("div", "strip", facePicture(face)),
      isLast && make("p", "", `This is the last face, so ${name} will no longer be enrolled. Their visits stay.`));
  }

  const buttons = () => faces.map((face, index) => {
    const element = button(facePicture(face), "bare", () => removeFace(face));
    element.title = `Remove face ${index + 1} of ${owner}`;
    return element;
  });
  if (faces.length <= STRIP) return make("div", "strip", ...buttons());

  const showAll = () => openDialog(`Faces of ${owner}`, make("div", "strip", ...buttons()));
  const rest = button(make("span", "picture more", `${faces.length - STRIP + 1} more`), "bare", showAll);
  return make("div", "strip", ...buttons().slice(0, STRIP - 1), rest);
}

/** @param {Person} person @param {Person[]} everyone @param {boolean} hasHistory @param {Refresh} refresh */
function personCard(person, everyone, hasHistory, refresh) {
  const { name, faces, last_visit: visit } = person;
  const seen = visit
    ? make("a", { href: `#visits?${encode({ person: name })}` }, `Seen ${ago(visit.ended)} at ${visit.camera}`)
    : hasHistory ? "Not seen lately" : count(faces.length, "face");
  const card = make("section", "card padded stack tight",
    make("div", "", make("h2", "clip", name), make("p", "faint clip", seen)),
    faceStrip(name, faces, refresh),
    make("div", "actions owner",
      button("Add photos", "quiet", () => addPhotos(name, refresh)),
      button("Rename", "quiet", () => rename(name, refresh)),
      everyone.length > 1 && button("Merge", "quiet", () => merge(person, everyone, refresh)),
      button("Remove", "quiet danger", () => remove(person, refresh))));
  return Object.assign(card, { tabIndex: -1 });
}

/** @param {MissingPerson} person @param {Person[]} everyone @param {Refresh} refresh */
function missingCard(person, everyone, refresh) {
  const { name, visits, last_visit: visit } = person;
  return make("section", "card padded stack tight",
    make("div", "",
      make("h2", "clip", name),
      make("p", "faint clip", make("a", { href: `#visits?${encode({ person: name, all: 1 })}` }, count(visits, "visit")), visit && `, last seen ${ago(visit.ended)}`)),
    visit && make("div", "strip", visitPicture(visit, `${name} at ${visit.camera}`)),
    make("div", "actions owner",
      everyone.length > 0 && button("Merge", "quiet", () => merge(person, everyone, refresh)),
      button("Erase visits", "quiet danger", () => remove(person, refresh))));
}

/** @param {MissingPerson[]} missing @param {Person[]} everyone @param {Refresh} refresh */
function missingSection(missing, everyone, refresh) {
  return make("section", { id: "missing", className: "stack tight" },
    make("h2", "", "No longer enrolled"),
    make("p", "faint", "These people are not in the gallery now, but nobody removed them, so their visits are kept. If one is enrolled again as a new person, merge the two."),
    make("div", "cards", ...missing.map((person) => missingCard(person, everyone, refresh))));
}

/**
 * Without capitals and accents.
 * @param {string} text
 */
function plain(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
}

/** What was last typed into the search, which outlasts a refresh of the view. */
let sought = "";

function outdatedModel() {
  return make("div", "card padded notice",
    make("h2", "", "A newer model would name more faces"),
    make("p", "", "Run ", make("code", "", "srcirls-gallery reproject GALLERY --model mbf"), " on this service's gallery. People and visits stay."));
}

/** @type {import("./app.js").View} */
export async function people({ status, heading, refresh }) {
  /** @type {{people: Person[], missing: MissingPerson[], dismissed: string[]}} */
  const { people: everyone, missing, dismissed } = await get("api/people");
  const search = make("input", { id: "search", type: "search", placeholder: "Search by name", value: everyone.length >= MANY ? sought : "" });
  const results = make("div", "stack");

  async function list() {
    sought = search.value;
    const found = everyone.filter(({ name }) => plain(name).includes(plain(sought)));
    const cards = make("div", "cards");
    /** @type {Person[]} */
    const shown = [];
    const more = await pages(shown, PAGE,
      async () => found.slice(shown.length, shown.length + PAGE),
      (person) => cards.appendChild(personCard(person, everyone, status.history !== null, refresh)));
    fill(results, found.length > 0 ? cards : empty("Nobody found", "No name matches this search."), more);
  }

  search.setAttribute("aria-label", "Search by name");
  search.oninput = list;
  await list();
  heading.append(button("Add a person", "primary owner", () => addPhotos(null, refresh)));
  return [
    status.model_is_outdated && outdatedModel(),
    everyone.length >= MANY && search,
    everyone.length > 0 ? results : empty("Nobody has a name yet", "Add a person from photos, or name one of the ", make("a", { href: "#strangers" }, "strangers"), "."),
    missing.length > 0 && missingSection(missing, everyone, refresh),
    dismissed.length > 0 && make("div", "cards", make("section", "card padded stack tight",
      make("div", "", make("h2", "", "Dismissed faces"), make("p", "faint", "Faces like these get no name. Click one to remove it from this list.")),
      faceStrip(null, dismissed, refresh))),
    nameList(everyone),
  ];
}
