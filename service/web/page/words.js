// The wording of verdicts, times and amounts.

/**
 * Why a face is undecided: a label, and a sentence.
 * @type {Record<string, string[]>}
 */
const reasons = {
  pending: ["Too brief", "The face was not in view for long enough."],
  small: ["Too small", "The face was too small in the picture."],
  blurred: ["Blurred", "The face was too blurred."],
  dark: ["Too dark", "There was too little light on the face."],
  overexposed: ["Too bright", "The face was overexposed."],
  turned: ["Turned away", "The face was turned too far from the camera."],
  covered: ["Covered", "Part of the face was covered."],
  unclear: ["Unclear", "The picture of the face was too poor."],
  "weak-match": ["Weak match", "The face resembles someone you named, but not closely enough. More photos of that person would help."],
  common: ["Common face", "The face matches someone you named, but many strangers would match as well. More photos of that person would help."],
  ambiguous: ["Like two people", "The face resembles two people you named. If they are one person, merge them."],
  changed: ["Lost track", "Another person may have taken this one's place in the picture."],
  "not-live": ["Not live", "The face seems to be on a print or a screen."],
};

/** @param {import("./api.js").Verdict} verdict */
export function who({ status, name, stranger, reason }) {
  if (name) return name;
  if (status === "unknown") return stranger ? `Stranger ${stranger}` : "Stranger";
  return reasons[reason ?? ""]?.[0] ?? "Undecided";
}

/** @param {import("./api.js").Verdict} verdict */
export function whyUndecided({ reason }) {
  return reason && (reasons[reason]?.[1] ?? reason);
}

/** @param {number} number @param {string} one @param {string} [many] */
export function count(number, one, many = `${one}s`) {
  return `${number.toLocaleString()} ${number === 1 ? one : many}`;
}

/** @param {number} time Unix seconds @param {"short" | "medium"} timeStyle */
export function clock(time, timeStyle = "short") {
  return new Date(time * 1000).toLocaleTimeString([], { timeStyle });
}

/** @param {number} time Unix seconds */
export function day(time) {
  const date = new Date(time * 1000);
  const other = new Date();
  const year = date.getFullYear() === other.getFullYear() ? undefined : "numeric";
  for (const word of ["Today", "Yesterday"]) {
    if (date.toDateString() === other.toDateString()) return word;
    other.setDate(other.getDate() - 1);
  }
  return date.toLocaleDateString([], { weekday: "long", day: "numeric", month: "long", year });
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 90) return count(Math.max(Math.round(seconds), 1), "second");
  if (seconds < 5400) return count(Math.round(seconds / 60), "minute");
  if (seconds < 172800) return count(Math.round(seconds / 3600), "hour");
  return count(Math.round(seconds / 86400), "day");
}

/** @param {number} time Unix seconds */
export function ago(time) {
  const seconds = Date.now() / 1000 - time;
  return seconds < 60 ? "just now" : `${duration(seconds)} ago`;
}

/** @param {number} bytes */
export function size(bytes) {
  return bytes < 1e9 ? `${(bytes / 1e6).toFixed(1)} MB` : `${(bytes / 1e9).toFixed(2)} GB`;
}

/**
 * A class and a label.
 * @param {import("./api.js").Camera} camera
 */
export function cameraState({ state, overloaded }) {
  const word = state === "online" && overloaded ? "overloaded" : state;
  return { className: `state ${word}`, textContent: word.charAt(0).toUpperCase() + word.slice(1) };
}
