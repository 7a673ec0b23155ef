// The result of a camera's test: its picture, on which the regions to ignore are drawn.

import { button, fill, make } from "./dom.js";

/**
 * @typedef {{width: number, height: number, faces: "none" | "small" | "large", face_width: number,
 *   needed_width: number, frame: {width: number, height: number, jpeg: string,
 *   faces: import("./api.js").Face[]}}} Trial
 */

/** A shorter drag than this share of the picture is a stray tap. */
const LEAST_SIDE = 0.015;

/** @param {Trial} trial */
function verdict({ width, height, faces, face_width, needed_width }) {
  return `The camera works, at ${width} × ${height}. ` + {
    large: `A face is ${face_width} pixels wide here, which is large enough.`,
    small: `A face is only ${face_width} pixels wide here, and needs ${needed_width}. Use the camera's largest stream, zoom in, or move it closer.`,
    none: "No face was seen. To learn whether faces are large enough, stand where visitors will, and test again.",
  }[faces];
}

/** @param {HTMLElement} element @param {number[]} box @param {{width: number, height: number}} whole */
function place(element, box, whole) {
  const [left, top, width, height] = box.map((length, i) => `${(100 * length) / (i % 2 ? whole.height : whole.width)}%`);
  Object.assign(element.style, { left, top, width, height });
  return element;
}

/**
 * @param {Trial} trial
 * @param {HTMLInputElement} ignore Holds the regions as "x,y,width,height;…". They may be typed there too.
 */
export function showTrial(trial, ignore) {
  const { frame } = trial;
  const image = make("img", { src: `data:image/jpeg;base64,${frame.jpeg}`, alt: "The camera's picture" });
  const faces = frame.faces.map((face) => place(make("div", "box"), face.box, frame));
  const canvas = make("div", "frame");
  const regions = () => ignore.value.split(";").filter((text) => text.trim());

  /** @param {string[]} texts */
  function setRegions(texts) {
    ignore.value = texts.join(";");
    draw();
  }

  function draw() {
    fill(canvas, image, ...faces, ...regions().map((text, index) => {
      const remove = button("×", "", () => setRegions(regions().filter((_, other) => other !== index)));
      remove.setAttribute("aria-label", `Remove region ${index + 1}`);
      return place(make("div", "region", remove), text.split(",").map(Number), trial);
    }));
  }

  /**
   * In the stream's pixels.
   * @param {PointerEvent} event
   */
  function point({ clientX, clientY }) {
    const { left, top, width, height } = image.getBoundingClientRect();
    const scale = (/** @type {number} */ share, /** @type {number} */ side) => Math.round(side * Math.min(Math.max(share, 0), 1));
    return [scale((clientX - left) / width, trial.width), scale((clientY - top) / height, trial.height)];
  }

  canvas.onpointerdown = (down) => {
    if (down.target !== canvas || down.button !== 0 || !down.isPrimary) return;
    const [x0, y0] = point(down);
    const outline = place(make("div", "region"), [x0, y0, 0, 0], trial);
    const boxTo = (/** @type {PointerEvent} */ event) => {
      const [x, y] = point(event);
      return [Math.min(x, x0), Math.min(y, y0), Math.abs(x - x0), Math.abs(y - y0)];
    };
    canvas.append(outline);
    canvas.setPointerCapture(down.pointerId);
    canvas.onpointermove = (event) => place(outline, boxTo(event), trial);
    canvas.onpointerup = canvas.onpointercancel = (event) => {
      const box = boxTo(event);
      const counts = event.type === "pointerup" && Math.min(box[2], box[3]) >= LEAST_SIDE * trial.width;
      canvas.onpointermove = canvas.onpointerup = canvas.onpointercancel = null;
      setRegions(counts ? [...regions(), box.join(",")] : regions());
    };
  };
  canvas.style.setProperty("--aspect", String(frame.width / frame.height));
  ignore.oninput = draw;
  draw();
  return [make("p", trial.faces === "large" ? "known" : "", verdict(trial)), canvas];
}
