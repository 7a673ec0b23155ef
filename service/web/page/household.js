// The view-only key, for the rest of the household.

import { post } from "./api.js";
import { ask, attempt, button, make, openDialog, problemLine } from "./dom.js";

/**
 * A part of Health.
 * @param {import("./app.js").Context} context
 */
export function household({ status, refresh }) {
  if (status.view_only) return make("p", "faint", "You are logged in with the view-only key.");

  async function makeKey() {
    const { key } = await post("api/view-key/new");
    await refresh();
    openDialog("The view-only key", make("code", "key", key), make("p", "faint", "Copy it now: it is not shown again."));
  }

  const warning = () => make("p", "", "Everyone who uses the present view-only key will be logged out.");
  const replace = () => ask({ title: "Replace the view-only key?", verb: "Replace", action: makeKey }, warning());
  const remove = () => ask({ title: "Withdraw the view-only key?", verb: "Withdraw", danger: true, action: () => post("api/view-key/remove").then(refresh) }, warning());
  const problem = problemLine();
  /** @type {HTMLElement} */
  const element = make("div", "stack tight",
    make("h2", "", "The household"),
    make("p", "faint", "With a view-only key, others can watch the cameras and see the visits, but change nothing."),
    make("div", "row wrap", ...(status.has_view_key
      ? [button("Replace the view-only key", "", replace), button("Withdraw it", "quiet danger", remove)]
      : [button("Make a view-only key", "", () => attempt(element, problem, makeKey))])),
    problem);
  return element;
}
