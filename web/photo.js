// The photo puzzle. The picture goes from the file to a canvas to the tiles, and stays in the browser.

import { board } from "./board.js";
import { find, onClick, setText, setVariables } from "./dom.js";
import { fail } from "./model.js";
import { loadPhoto, storePhoto } from "./storage.js";
import { state, update, watch } from "./store.js";

const MOST_BYTES = 50e6;
/** Every tile paints from the picture, so a camera's full size would make sliding slow. */
const LONGEST_SIDE = 1400;

const input = find("photo", HTMLInputElement);

/**
 * @param {File} file
 * @returns {Promise<Blob>}
 */
async function shrink(file) {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = Math.min(LONGEST_SIDE / Math.max(image.width, image.height), 1);
  const canvas = new OffscreenCanvas(Math.ceil(image.width * scale), Math.ceil(image.height * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** @param {Blob} blob */
function use(blob) {
  if (state.photo) URL.revokeObjectURL(state.photo.url);
  update((now) => ({ ...fail(now, "photo", ""), photo: { blob, url: URL.createObjectURL(blob), removed: false } }));
}

input.addEventListener("change", async () => {
  const file = input.files?.[0];
  if (!file) return;
  const refuse = (/** @type {string} */ why) => update((now) => fail(now, "photo", `${file.name} ${why}`));
  if (file.size > MOST_BYTES) return refuse(`is larger than ${MOST_BYTES / 1e6} MB. Choose a smaller picture.`);
  const picture = await shrink(file).catch(() => undefined);
  if (input.files?.[0] !== file) return;
  if (!picture) return refuse("is not a picture that this browser can read. Try a JPEG, PNG or WebP file.");
  use(picture);
  storePhoto(picture);
});

// A removed picture leaves the browser's storage at once, but can be brought back until a reload.
const toggle = onClick("photo-remove", () => {
  input.value = "";
  update((now) => ({ ...now, photo: now.photo && { ...now.photo, removed: !now.photo.removed } }));
  storePhoto(state.photo?.removed ? undefined : state.photo?.blob);
});

watch(
  ({ photo, settings, errors }) => [photo, settings.photoNumbers, errors.photo],
  (photo, numbers, error = "") => {
    const isShown = photo?.removed === false;
    setVariables(document.body, { photo: isShown ? `url("${photo.url}")` : "none" });
    for (const element of [board, ...document.querySelectorAll(".goal-picture")])
      element.classList.toggle("photo", isShown);
    board.classList.toggle("bare", !numbers);
    find("photo-options", HTMLElement).hidden = !photo;
    toggle.textContent = isShown ? "Remove the picture" : "Bring the picture back";
    setText("photo-error", error);
  },
);

loadPhoto().then((blob) => blob && !state.photo && use(blob));
