// Elements that every view uses. Strings only ever become text, never markup.

/** @typedef {Node | string | null | undefined | false} Child */

/** @param {Child[]} children */
function present(children) {
  return /** @type {(Node | string)[]} */ (children.filter(Boolean));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<HTMLElementTagNameMap[Tag]>} properties A string is the class.
 * @param {Child[]} children
 */
export function make(tag, properties = "", ...children) {
  const element = document.createElement(tag);
  if (typeof properties !== "string") Object.assign(element, properties);
  else if (properties) element.className = properties;
  element.append(...present(children));
  return element;
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...present(children));
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Child} label @param {string} className @param {() => unknown} onclick */
export function button(label, className, onclick) {
  return make("button", { type: "button", className, onclick }, label);
}

/** @param {string} src @param {string} alt */
export function picture(src, alt) {
  return make("img", { className: "picture", loading: "lazy", src, alt });
}

/** @param {import("./api.js").Visit} visit @param {string} alt */
export function visitPicture(visit, alt) {
  return visit.picture ? picture(`api/visits/picture?id=${visit.id}`, alt) : make("span", "picture", "No picture");
}

/** @param {string} title @param {Child[]} text */
export function empty(title, ...text) {
  return make("div", "card empty", make("h2", "", title), make("p", "", ...text));
}

/** For the views that have nothing to show without it. */
export function noHistory() {
  return empty("Visits are not kept", "Add a ", make("code", "", "[history]"), " group to the configuration, and start the service again.");
}

/**
 * Leaves out those with no value.
 * @param {Record<string, Child>} rows
 */
export function facts(rows) {
  const shown = Object.entries(rows).filter(([, value]) => value);
  return make("dl", "facts", ...shown.flatMap(([name, value]) => [make("dt", "", name), make("dd", "", value)]));
}

/** @param {string} text */
export function toast(text) {
  const note = make("p", "", text);
  byId("toasts").append(note);
  setTimeout(() => note.remove(), 4000 + 50 * text.length);
}

/** A place for an error, which screen readers announce. */
export function problemLine() {
  const line = make("p", "problem");
  line.setAttribute("role", "alert");
  return line;
}

/** @param {unknown} error */
export function explain(error) {
  const text = error instanceof TypeError ? "the server does not answer" : /** @type {Error} */ (error).message;
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}

/**
 * Runs one action of `area` at a time, and shows in `problem` why it failed.
 * @param {HTMLElement} area @param {HTMLElement} problem @param {() => Promise<unknown>} action
 * @returns {Promise<unknown>} The error, if there was one.
 */
export async function attempt(area, problem, action) {
  if (area.getAttribute("aria-busy")) return null;
  area.setAttribute("aria-busy", "true");
  fill(problem);
  try {
    await action();
    return null;
  } catch (error) {
    fill(problem, explain(error));
    return error;
  } finally {
    area.removeAttribute("aria-busy");
  }
}

/** @param {string} title @param {Child[]} children */
export function openDialog(title, ...children) {
  const close = button("Close", "quiet", () => dialog.close());
  const heading = make("div", "row apart", make("h2", "", title), close);
  const dialog = make("dialog", "card", make("div", "stack", heading, ...children));
  dialog.setAttribute("aria-label", title);
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * A dialog with a form, which closes once `action` has succeeded.
 * @param {{title: string, verb: string, danger?: boolean, isReady?: () => boolean,
 *   action: () => Promise<unknown>}} form
 * @param {Child[]} children
 */
export function ask({ title, verb, danger, isReady, action }, ...children) {
  const problem = problemLine();
  const submit = make("button", danger ? "primary danger" : "primary", verb);
  const form = make("form", "stack", ...children, problem, make("div", "row end", submit));
  const dialog = openDialog(title, form);
  form.querySelector(/** @type {"input"} */ ("input, select"))?.focus();
  form.onsubmit = (event) => {
    event.preventDefault();
    if (isReady?.() === false) return;
    attempt(form, problem, () => action().then(() => dialog.close()));
  };
}
