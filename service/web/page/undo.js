// The offer to undo a removal, a merge or a forgetting.

import { post } from "./api.js";
import { button, byId, explain, make, toast } from "./dom.js";

/**
 * Says what was done, with a button for as long as the server can undo it.
 * @param {{undo?: string, undo_seconds?: number}} reply @param {string} done
 */
export function offerUndo({ undo, undo_seconds: seconds = 0 }, done) {
  if (!undo) return toast(done);

  async function takeBack() {
    action.disabled = true;
    try {
      await post("api/undo", { undo });
      note.remove();
      toast("Undone.");
      dispatchEvent(new Event("undone"));
    } catch (error) {
      toast(explain(error));
      action.disabled = false;
    }
  }

  const action = button("Undo", "quiet", takeBack);
  /** @type {HTMLElement} */
  const note = make("p", "row undo", make("span", "", done), action, button("Close", "quiet", () => note.remove()));
  // Older offers give way, so that a run of them does not cover the page.
  for (const older of [...document.querySelectorAll("#toasts .undo")].slice(0, -2)) older.remove();
  byId("toasts").append(note);
  setTimeout(() => note.remove(), 1000 * (seconds - 1));
}
