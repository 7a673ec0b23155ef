// What a visit shows besides the face: the whole scene, and a clip.

import { button, explain, make, problemLine } from "./dom.js";

/** @param {import("./api.js").Visit} visit */
export function happening({ id, scene, clip }) {
  if (!scene && !clip) return null;

  const poster = scene ? `api/visits/scene?id=${id}` : "";
  const address = `api/visits/clip?id=${id}`;
  const problem = problemLine();
  const screen = make("div", "scene", scene && make("img", { src: poster, alt: "The whole scene" }));

  // The clip is fetched whole, since the server does not send parts of a file.
  async function play() {
    start.hidden = true;
    try {
      const response = await fetch(address);
      if (!response.ok) throw new Error("the clip is no longer kept");
      const src = URL.createObjectURL(await response.blob());
      const video = make("video", { src, poster, controls: true, autoplay: true, muted: true, playsInline: true });
      video.onerror = () => problem.append("This browser cannot play the camera's video format. Download the clip instead.");
      screen.closest("dialog")?.addEventListener("close", () => URL.revokeObjectURL(src));
      screen.replaceChildren(video);
      video.focus();
    } catch (error) {
      problem.append(explain(error));
    }
  }

  const start = button("Play the clip", "quiet", play);
  return make("div", "stack tight",
    screen,
    clip && make("div", "row apart", start, make("a", { href: address, download: `visit-${id}.mp4` }, "Download the clip")),
    problem);
}
