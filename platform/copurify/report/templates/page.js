// Starts the page, and draws it again when its width changes.

async function drawAll() {
  if (view.chosen) await choose(view.chosen);
  // The first screen is painted before the figures below it are drawn.
  await new Promise((resume) => setTimeout(resume));
  if (byId("map")) await drawMap();
  await Promise.all([...data.quality.map(drawQuality), ...data.sweeps.map(drawSweep)]);
}

if (view.chosen) startBrowser();
await drawAll();
byId("map")?.on("plotly_click", ({ points: [point] }) =>
  choose(data.complexes[data.map.shown[point.pointIndex]], true));

let drawnAt = innerWidth;
let pending;
addEventListener("resize", () => {
  // A phone changes its height as it scrolls, which calls for no new figures.
  if (innerWidth === drawnAt) return;
  drawnAt = innerWidth;
  clearTimeout(pending);
  pending = setTimeout(drawAll, 150);
});
document.body.dataset.ready = "true";
