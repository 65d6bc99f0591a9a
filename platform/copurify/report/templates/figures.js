// The figures.

const styles = getComputedStyle(document.body);
const colour = (name) => styles.getPropertyValue(`--${name}`).trim();
const BARE = { visible: false, fixedrange: true };
const SHADES = 5;
const LONGEST_LABEL = 16;
const MAP_LABELS = 120;

// Plotly reads tags, links included, in any text that it is given.
const plain = (text) =>
  String(text).replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
const lines = (...texts) => texts.filter(Boolean).map(plain).join("<br>");

// The middle goes, since related names often differ only at their end.
function clipped(text, most) {
  const letters = [...text];
  if (letters.length <= most) return text;
  return `${letters.slice(0, most / 2 - 1).join("")}…${letters.slice(-most / 2).join("")}`;
}
const short = (protein) => clipped(label(protein), LONGEST_LABEL);

function plot(target, traces, layout, buttons = []) {
  const common = {
    font: { family: styles.fontFamily, size: 12, color: colour("ink") },
    margin: { l: 0, r: 0, t: 0, b: 0 },
    hovermode: "closest",
    hoverlabel: { bgcolor: "#fff", bordercolor: colour("missing"), font: { color: colour("ink") } },
    showlegend: false,
    dragmode: false,
    width: target.clientWidth,
  };
  return Plotly.react(target, traces, { ...common, ...layout }, {
    // Plotly's own buttons include one that uploads the figure.
    modeBarButtons: [[...buttons, "toImage"]],
    showSendToCloud: false,
    displaylogo: false,
    toImageButtonOptions: { format: "svg", filename: target.id || "figure" },
  });
}

function points(places, marker, hovertext) {
  const [x, y] = [0, 1].map((axis) => places.map((place) => place[axis]));
  return { type: "scatter", mode: "markers", x, y, marker, hovertext, hoverinfo: "text" };
}

function segments(places, links, line) {
  const [x, y] = [0, 1].map((axis) =>
    links.flatMap(([a, b]) => [places[a][axis], places[b][axis], null]));
  return { type: "scatter", mode: "lines", x, y, line, hoverinfo: "skip" };
}

function roleOf(complex, at) {
  return at < complex.core ? "core" : at < complex.size ? "attachment" : "missing";
}

// Members of a complex are nearly all joined, so a ring hides less than a force layout would.
function drawGraph(complex) {
  const { drawn, pairs } = complex;
  const angles = drawn.map((_, at) => Math.PI - (2 * Math.PI * at) / drawn.length);
  const places = angles.map((angle) => [Math.cos(angle), Math.sin(angle)]);
  const width = byId("graph").clientWidth;
  const crowded = drawn.length > 14;
  const font = drawn.length > 36 && width < 500 ? 9 : 12;
  const reach = (protein) => short(protein).length * font * 0.34;
  const room = 20 + 2 * Math.max(...drawn.map(reach));
  const radius = Math.max(40, Math.min(width / 2 - room, 60 + 5 * drawn.length, 190));
  const size = Math.min(18, (4.6 * radius) / drawn.length);
  const height = 2 * (radius + (crowded ? room + 6 : 36));

  const weights = pairs.map((pair) => pair[2]);
  const [low, high] = [Math.min(...weights), Math.max(...weights)];
  const shade = (weight) => Math.round(high > low ? ((weight - low) / (high - low)) * (SHADES - 1) : 2);
  const edges = Array.from({ length: SHADES }, (_, level) =>
    segments(places, pairs.filter((pair) => shade(pair[2]) === level), {
      color: `rgba(50, 75, 105, ${0.14 + 0.13 * level})`,
      width: 0.8 + 0.35 * level,
    }));
  const middles = points(
    pairs.map(([a, b]) => [0, 1].map((axis) => (places[a][axis] + places[b][axis]) / 2)),
    { opacity: 0 },
    pairs.map(([a, b, weight]) => lines(`${label(drawn[a])} – ${label(drawn[b])}`, `score ${weight}`)),
  );

  const roles = drawn.map((_, at) => roleOf(complex, at));
  const extra = drawn.map((protein) => complex.extra.includes(protein));
  const nodes = points(places, {
    size,
    opacity: 1,
    symbol: drawn.map((protein) => (baits.has(protein) ? "diamond" : "circle")),
    color: roles.map((role) => (role === "missing" ? "#fff" : colour(role))),
    line: {
      color: roles.map((role, at) => colour(extra[at] ? "extra" : role)),
      width: roles.map((_, at) => (extra[at] ? size / 6 : 1.5)),
    },
  }, drawn.map((protein, at) => lines(
    fullName(protein),
    roles[at] === "missing" ? "known, not found" : roles[at],
    extra[at] && "not in the known complex",
    baits.has(protein) && "was a bait",
    complex.support?.[at] != null && `support ${complex.support[at]}`,
  )));

  const annotations = drawn.map((protein, at) => {
    const [x, y] = places[at];
    const away = size / 2 + 7;
    return {
      x, y,
      text: plain(short(protein)),
      showarrow: false,
      textangle: crowded ? (-Math.atan(y / x) * 180) / Math.PI : 0,
      xshift: x * (away + reach(protein)),
      yshift: y * (away + (crowded ? reach(protein) : 6)),
      font: { size: font, color: colour(roles[at] === "missing" ? "muted" : "ink") },
    };
  });
  const span = (pixels) => ({ ...BARE, range: [-pixels / 2 / radius, pixels / 2 / radius] });
  return plot(byId("graph"), [...edges, middles, nodes], {
    height, annotations, xaxis: span(width), yaxis: span(height),
  });
}

function drawDots(complex) {
  const { drawn, dots } = complex;
  const target = byId("dots");
  const tick = (protein) => {
    if (protein < 0) return "<i>controls</i>";
    return complex.members.includes(protein) ? plain(short(protein)) : `<i>${plain(short(protein))}</i>`;
  };
  const axis = (proteins, range) => ({
    tickvals: proteins.map((_, at) => at), ticktext: proteins.map(tick), range,
    tickfont: { size: 11 }, gridcolor: "#edf1f6", zeroline: false, fixedrange: true,
  });
  const room = (proteins) => 16 + 7.5 * Math.max(8, ...proteins.filter((p) => p >= 0).map((p) => short(p).length));
  const margin = { l: room(drawn), t: room(dots.baits), r: data.amount ? 90 : 30, b: 10 };
  const spare = target.parentElement.clientWidth - margin.l - margin.r;
  const cell = Math.max(13, Math.min(drawn.length > 20 ? 18 : 26, spare / dots.baits.length));

  const marker = {
    size: dots.cells.map(([bait, , seen]) => Math.max(3, (cell - 3) * Math.sqrt(seen / dots.runs[bait]))),
    color: colour("core"),
    opacity: 1,
  };
  if (data.amount) {
    const decades = Array.from({ length: 14 }, (_, power) => power);
    const steps = (data.amount === "count" ? [1, 3] : [1]).flatMap((m) => decades.map((d) => m * 10 ** d));
    const logs = dots.cells.map((each) => Math.log10(Math.max(each[3], 1)));
    Object.assign(marker, {
      color: logs,
      cmin: data.amount === "count" ? 0 : Math.floor(Math.min(...logs)),
      cmax: Math.max(1, ...logs),
      colorscale: [[0, "#b9ddf4"], [0.5, colour("core")], [1, "#0a2238"]],
      colorbar: {
        title: { text: data.amount === "count" ? "mean spectra" : "mean intensity", side: "right" },
        tickvals: steps.map(Math.log10),
        ticktext: steps.map((step) => (step < 1e4 ? `${step}` : step.toExponential(0))),
        thickness: 9, len: 120, lenmode: "pixels", y: 1, yanchor: "top", outlinewidth: 0,
      },
    });
  }
  const hover = dots.cells.map(([bait, prey, seen, amount]) => lines(
    dots.baits[bait] < 0 ? "controls" : `bait ${fullName(dots.baits[bait])}`,
    `prey ${fullName(drawn[prey])}`,
    `seen in ${seen} of ${counted(dots.runs[bait], "run", "runs")}`,
    amount && `mean ${data.amount} ${amount}`,
  ));
  const columns = Math.max(dots.baits.length, 1);
  const rows = Math.max(drawn.length, data.amount ? 5 : 1);
  return plot(target, [points(dots.cells, marker, hover)], {
    margin,
    width: margin.l + margin.r + cell * columns,
    height: margin.t + margin.b + cell * rows,
    xaxis: { ...axis(dots.baits, [-0.5, columns - 0.5]), side: "top", tickangle: -90 },
    yaxis: axis(drawn, [rows - 0.5, -0.5]),
  });
}

// Names for the map, known ones and large ones first, wherever there is room. Sizes are in pixels.
function mapLabels(complexes, places, sizes, unit, width) {
  const taken = places.map(([x, y], at) => [x * unit, y * unit, sizes[at] / 2 - 1, sizes[at] / 2 - 1]);
  const free = ([x, y, wide, tall]) => x > wide - unit && x + wide < width && taken.every((other) =>
    Math.abs(x - other[0]) > wide + other[2] || Math.abs(y - other[1]) > tall + other[3]);
  const order = [...complexes.keys()].sort((a, b) => !complexes[a].match - !complexes[b].match);
  const labels = [];
  for (const at of order) {
    const { match, name } = complexes[at];
    const texts = [match?.replace(/ complex$/i, ""), name].filter(Boolean).map((t) => clipped(t, 24));
    const options = texts.flatMap((text) => [1, -1].map((side) => {
      const shift = side * (sizes[at] / 2 + 7);
      return { at, text, shift, box: [places[at][0] * unit, places[at][1] * unit + shift, 2.9 * text.length + 2, 6] };
    }));
    const chosen = options.find(({ box }) => free(box));
    if (!chosen) continue;
    taken.push(chosen.box);
    labels.push(chosen);
    if (labels.length === MAP_LABELS) break;
  }
  return {
    type: "scatter", mode: "text", hoverinfo: "skip", cliponaxis: false,
    x: labels.map(({ at }) => places[at][0]),
    y: labels.map(({ at, shift }) => places[at][1] + shift / unit),
    text: labels.map(({ text }) => plain(text)),
    textfont: { size: 10, color: colour("muted") },
  };
}

function drawMap() {
  const target = byId("map");
  const { places, links, shown } = data.map;
  const complexes = shown.map((at) => data.complexes[at]);
  const [wide, tall] = [0, 1].map((axis) => 2 + Math.max(...places.map((place) => place[axis])));
  const unit = Math.min(target.clientWidth / wide, 900 / tall, 70);
  const size = complexes.map((c) => Math.max(3, Math.min(unit, 34) * Math.min(1, 0.15 * Math.sqrt(c.size) + 0.1)));
  const nodes = points(places, {
    size,
    color: complexes.map((c) => colour(c.verdict || "accent")),
    opacity: 0.92,
    line: { color: "#fff", width: 0.7 },
  }, complexes.map((c) => lines(c.title, counted(c.size, "protein", "proteins"), c.verdict)));
  const names = mapLabels(complexes, places, size, unit, (wide - 1) * unit);
  return plot(target, [segments(places, links, { color: "#a9b5c3", width: 1 }), nodes, names], {
    height: Math.max(160, unit * tall),
    dragmode: matchMedia("(pointer: fine)").matches && "zoom",
    xaxis: { visible: false, range: [-1, wide - 1] },
    yaxis: { visible: false, range: [tall - 1, -1], scaleanchor: "x" },
  }, ["zoomIn2d", "zoomOut2d", "pan2d", "resetScale2d"]);
}

// Draws each [traces, x title, y title, further layout] side by side.
async function drawCharts(holder, charts) {
  if (!holder.children.length) holder.append(...charts.map(() => element("div")));
  const axis = (text) => ({
    title: { text: plain(text) }, gridcolor: colour("line"), zeroline: false, fixedrange: true, automargin: true,
  });
  for (const [at, [traces, x, y, layout]] of charts.entries()) {
    await plot(holder.children[at], traces, {
      height: 230, margin: { l: 50, r: 10, t: 20, b: 40 }, bargap: 0.08, xaxis: axis(x), yaxis: axis(y), ...layout,
    });
  }
}

function drawQuality({ preys, agreement }, at) {
  const bars = (x, bins) => [{ type: "histogram", x, marker: { color: colour("accent") }, ...bins }];
  const charts = [[bars(preys, { nbinsx: 50 }), "preys in a run", "runs"]];
  if (agreement.length) {
    const xbins = { start: 0, end: 1, size: 0.05 };
    // Bins are open at the top, where a run that agrees fully would fall out.
    const inside = agreement.map((share) => Math.min(share, 0.999));
    charts.push([bars(inside, { xbins }), "agreement with replicates", "runs"]);
  }
  return drawCharts(byId(`quality-${at}`), charts);
}

function drawSweep({ varied, composite, own }, at) {
  const hover = composite.map((score, setting) =>
    lines(`composite ${score}`, ...varied.map(([name, values]) => `${name} ${values[setting] ?? "none"}`)));
  const shapes = own === null ? [] : [{
    type: "line", xref: "paper", x0: 0, x1: 1, y0: own, y1: own,
    line: { color: colour("new"), dash: "dash" },
    label: { text: "this prediction", textposition: "end", font: { size: 11 } },
  }];
  const columns = varied.length ? varied : [["setting", composite.map((_, setting) => setting + 1)]];
  return drawCharts(byId(`sweep-${at}`), columns.map(([name, values]) => {
    const numeric = values.every((value) => typeof value === "number");
    // The blank keeps plotly from reading a mixed column as numbers and dropping the rest.
    const x = values.map((value) => (numeric ? value : `${plain(value ?? "none")}\u200b`));
    const marker = { color: colour("accent"), opacity: 0.6, size: 7 };
    return [[points(x.map((v, k) => [v, composite[k]]), marker, hover)], name, "composite", { shapes }];
  }));
}
