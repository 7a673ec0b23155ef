// The form that names, dismisses or forgets a visit, or all visits of a stranger.

import { Refusal, post } from "./api.js";
import { ask, attempt, button, fill, make, problemLine, toast } from "./dom.js";
import { events } from "./events.js";
import { offerUndo } from "./undo.js";
import { count } from "./words.js";

/**
 * Suggestions for every name field on the page.
 * @param {import("./api.js").Person[]} people
 */
export function nameList(people) {
  return make("datalist", { id: "names" }, ...people.map(({ name }) => make("option", { value: name })));
}

/**
 * Asks before a name is used that differs from an enrolled one only in its capitals.
 * @param {HTMLInputElement} input @param {string} [own] A name that may change its capitals.
 */
export function nameQuestion(input, own) {
  const element = make("div", { className: "stack tight", hidden: true });
  let meant = "";
  input.addEventListener("input", () => (element.hidden = true));

  /** @param {string} name */
  function answer(name) {
    input.value = meant = name;
    element.hidden = true;
    input.form?.requestSubmit();
  }

  /** Whether the name can be used. If not, the question shows. */
  function isSettled() {
    const typed = input.value.trim().normalize();
    const names = [...document.querySelectorAll(/** @type {"option"} */ ("#names option"))].map(({ value }) => value);
    const namesake = names.find((name) => name !== own && name.toLowerCase() === typed.toLowerCase());
    if (!namesake || names.includes(typed) || typed === meant) return true;
    const text = make("p", "", `${namesake} is enrolled already. Is this the same person?`);
    text.setAttribute("role", "alert");
    fill(element,
      text,
      make("div", "row wrap",
        !own && button(`Yes, it is ${namesake}`, "quiet", () => answer(namesake)),
        button(`No, ${typed} is someone else`, "quiet", () => answer(typed))),
      own && make("p", "faint", "If so, merge the two instead."));
    element.hidden = false;
    return false;
  }

  return { element, isSettled };
}

/** @param {import("./api.js").Enrolment} enrolment @param {string} done */
export function announce({ skipped, warnings }, done) {
  const reasons = [...new Set(skipped.map(({ reason }) => reason))].join("; ");
  toast(skipped.length > 0 ? `${done} Left out ${count(skipped.length, "picture")}: ${reasons}.` : done);
  for (const warning of warnings) toast(`${warning}.`);
}

/**
 * @param {object} subject
 * @param {{id: number} | {stranger: number}} subject.target
 * @param {string} subject.label
 * @param {?string} subject.mistakenFor The person whom the face was named as, or nearly so.
 * @param {() => unknown} subject.onChange
 * @param {import("./dom.js").Child} [subject.extra] One more action.
 */
export function corrections({ target, label, mistakenFor, onChange, extra }) {
  const problem = problemLine();
  const input = make("input", { name: "name", placeholder: "Who is this?", required: true, autocomplete: "off" });
  input.setAttribute("list", "names");
  input.setAttribute("aria-label", `Name for ${label}`);

  /** @param {boolean} keep */
  async function name(keep) {
    insist.hidden = true;
    const error = await attempt(form, problem, async () => {
      const enrolment = await post("api/visits/name", { ...target, name: input.value, keep });
      announce(enrolment, `${enrolment.name} will be named from now on.`);
      onChange();
    });
    insist.hidden = keep || !(error instanceof Refusal && error.status === 409);
  }

  function dismiss() {
    attempt(form, problem, async () => {
      announce(await post("api/visits/dismiss", target), `This face will not be taken for ${mistakenFor}.`);
      onChange();
    });
  }

  function forget() {
    async function action() {
      offerUndo(await post("api/visits/forget", target), `Forgot ${label}.`);
      events.length = 0;
      await onChange();
    }
    const what = "id" in target ? "The visit and its picture are" : "All their visits and pictures are";
    ask({ title: `Forget ${label}?`, verb: "Forget", danger: true, action }, make("p", "", `${what} erased. You have a minute to undo this.`));
  }

  const question = nameQuestion(input);
  const insist = button("It is them: name anyway", "", () => name(true));
  const form = make("form", "stack tight owner",
    make("div", "row", input, make("button", "primary", "Name")),
    question.element,
    problem,
    insist,
    make("div", "actions",
      mistakenFor && button(`This is not ${mistakenFor}`, "quiet", dismiss),
      extra,
      button("Forget", "quiet danger", forget)));
  insist.hidden = true;
  input.oninput = () => (insist.hidden = true);
  form.onsubmit = (event) => {
    event.preventDefault();
    if (question.isSettled()) name(false);
  };
  return form;
}
