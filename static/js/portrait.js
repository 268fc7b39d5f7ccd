// Choosing a portrait. A phone's photograph is far over the size of a request, so it is shrunk here first.

import { perform } from "./perform.js";
import { explain } from "./why.js";

const SIDE = 512;

document.addEventListener("change", async ({ target: input }) => {
  const [file] = input.matches("[data-portrait]") ? input.files : [];
  if (!file) return;
  const button = input.closest("label");
  const { portrait: character, unreadable } = input.dataset;
  button.ariaBusy = "true";
  const image = await shrunk(file).catch(() => null);
  const { error } = image ? await perform("set_portrait", { character, image }) : { error: { message: unreadable } };
  button.ariaBusy = null;
  input.value = "";
  if (error) explain(error.message, button);
});

async function shrunk(file) {
  const picture = await createImageBitmap(file); // upright already
  const scale = Math.min(1, SIDE / Math.max(picture.width, picture.height));
  const [width, height] = [picture.width, picture.height].map((side) => Math.ceil(side * scale));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" });
  pen.drawImage(picture, 0, 0, width, height);
  picture.close();
  const webp = canvas.toDataURL("image/webp", 0.9);
  if (webp.startsWith("data:image/webp")) return webp;
  // Safari writes no WebP, and a JPEG would turn what is clear to black.
  Object.assign(pen, { globalCompositeOperation: "destination-over", fillStyle: "#fff" }).fillRect(0, 0, width, height);
  return canvas.toDataURL("image/jpeg", 0.9);
}
