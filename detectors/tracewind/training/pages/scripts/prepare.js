// Brings a loaded page to rest in the look that was asked for.

const SETTLING_FRAMES = 5;
const LEAST_PHOTO = 60; // Pixels a side.
const STILL = "*,::before,::after{transition:none!important;caret-color:transparent!important}";
const PLACEHOLDER = `data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg" width="300" height="200" style="background:silver"/>`;

async function prepare(style, photos) {
  document.head.append(Object.assign(document.createElement("style"), { textContent: STILL + style }));
  for (const image of document.images) image.loading = "eager";
  const decoded = () => Promise.allSettled([...document.images].map((image) => image.decode()));
  await decoded();
  [...document.images].forEach((image, index) => {
    const { width, height } = image.getBoundingClientRect();
    const photo = photos[index % photos.length];
    if (!image.naturalWidth) {
      image.srcset = "";
      image.src = photo ?? PLACEHOLDER;
      image.dataset.label ??= "photo";
    } else if (photo && Math.min(width, height) >= LEAST_PHOTO && /\.jpe?g$/i.test(image.src)) {
      Object.assign(image.style, { width: `${width}px`, height: `${height}px`, objectFit: "cover" });
      image.srcset = "";
      image.src = photo;
    }
  });
  await window.tracewindStopClock(document.scripts.length ? SETTLING_FRAMES : 0);
  for (const animation of document.getAnimations()) {
    if (Number.isFinite(animation.effect.getComputedTiming().endTime)) animation.finish();
    else animation.cancel();
  }
  document.body.getBoundingClientRect(); // Layout starts the fonts' loading.
  await Promise.all([decoded(), document.fonts.ready]);
  scrollTo({ top: 0, left: 0, behavior: "instant" });
}

// Fonts from public servers are missed on most pages, and harmlessly.
function stylesheets() {
  const links = [...document.querySelectorAll("link[rel=stylesheet]")].filter((link) => !/font|icon/i.test(link.href));
  return links.map((link) => link.href);
}
