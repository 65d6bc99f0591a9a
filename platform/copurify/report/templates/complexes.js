// The table of complexes, and the one that is chosen.

const PAGE = 100;
const view = { chosen: data.complexes[0], rows: PAGE, sort: null, direction: 1 };
const natural = new Intl.Collator("en", { numeric: true }).compare;

const byName = (proteins) => [...proteins].sort((a, b) => natural(label(a), label(b)));
const badge = (verdict) => element("span", { className: `badge ${verdict}` }, verdict);
const spellings = (protein) => [data.ids[protein], data.genes[protein]].map((s) => s.toLowerCase());
const searched = () => byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);

// Every word must be found. A protein's whole name finds only that protein: RPB1 is not RPB10.
function matching() {
  const tests = searched().map((word) => {
    const proteins = [...complexesOf.keys()];
    const exact = proteins.filter((protein) => spellings(protein).includes(word));
    const hits = new Set(exact.length ? exact : proteins.filter((protein) =>
      spellings(protein).some((spelling) => spelling.includes(word))));
    return (complex) =>
      complex.members.some((protein) => hits.has(protein)) ||
      (exact.length ? complex.name.toLowerCase() === word : complex.title.toLowerCase().includes(word));
  });
  const verdict = byId("verdict").value;
  const found = data.complexes.filter((complex) =>
    (!verdict || complex.verdict === verdict) && tests.every((test) => test(complex)));
  if (!view.sort) return found;
  const compare = view.sort === "title" ? natural : (a, b) => (a ?? 1) - (b ?? 1);
  return found.sort((a, b) => view.direction * compare(a[view.sort], b[view.sort]));
}

function row(complex) {
  const first = byName(complex.members).slice(0, 12).map(label).join(" ");
  const cells = {
    title: () => element("td", {}, element("button", {}, complex.title),
      element("small", {}, first)),
    size: () => element("td", { className: "number" }, `${complex.size}`),
    q: () => element("td", { className: "number" }, complex.q?.toPrecision(2) ?? "–"),
    fit: () => element("td", {}, badge(complex.verdict)),
  };
  const columns = [...document.querySelectorAll("[data-sort]")].map((b) => b.dataset.sort);
  const properties = { complex, onclick: () => choose(complex, true) };
  return element("tr", properties, ...columns.map((column) => cells[column]()));
}

function list() {
  const found = matching();
  const total = counted(data.complexes.length, "complex", "complexes");
  byId("found").textContent = found.length < data.complexes.length ? `${found.length} of ${total}` : total;
  byId("table").tBodies[0].replaceChildren(...found.slice(0, view.rows).map(row));
  byId("more").hidden = found.length <= view.rows;
  markChosen();
  return found;
}

function markChosen() {
  for (const each of byId("table").tBodies[0].rows) each.ariaCurrent = each.complex === view.chosen;
}

function filter() {
  view.rows = PAGE;
  const found = list();
  if (found.length && !found.includes(view.chosen)) choose(found[0]);
}

function proteinChip(protein) {
  const onclick = () => {
    byId("search").value = label(protein);
    byId("verdict").value = "";
    filter();
  };
  const title = `${fullName(protein)}: list its complexes`;
  return element("button", { className: "chip", title, onclick }, label(protein));
}

function neighbourChips(complex) {
  const shared = new Map();
  for (const other of complex.members.flatMap((protein) => complexesOf.get(protein))) {
    if (other !== complex) shared.set(other, (shared.get(other) ?? 0) + 1);
  }
  return [...shared].sort((a, b) => b[1] - a[1]).map(([other, count]) => {
    const title = `${other.title}: ${counted(count, "shared protein", "shared proteins")}`;
    const onclick = () => choose(other, true);
    return element("button", { className: "chip", title, onclick }, `${other.name} (${count})`);
  });
}

function describe(complex) {
  byId("title").replaceChildren(complex.title, complex.verdict && badge(complex.verdict));
  byId("subtitle").textContent = [
    counted(complex.size, "protein", "proteins"),
    complex.match && `overlap with its known match ${complex.overlap.toFixed(2)}`,
    complex.q !== null && `q-value ${complex.q.toPrecision(2)}`,
  ].filter(Boolean).join(" · ");
  const chips = (proteins) => byName(proteins).map(proteinChip);
  const groups = {
    "Core": chips(complex.members.slice(0, complex.core)),
    "Attachments": chips(complex.members.slice(complex.core)),
    "Support under 0.5": chips(complex.members.filter((_, at) => (complex.support?.[at] ?? 1) < 0.5)),
    "Beyond the known": chips(complex.extra),
    "Known, not found": chips(complex.missing),
    "Overlaps": neighbourChips(complex),
  };
  byId("members").replaceChildren(...Object.entries(groups).flatMap(([name, own]) =>
    (own.length ? [element("dt", {}, name), element("dd", {}, ...own)] : [])));
  if (complex.dots) byId("untested").hidden = complex.drawn.some((protein) => baits.has(protein));
  byId("cut-short").hidden = complex.shown === complex.size + complex.missing.length;
}

async function choose(complex, asked = false) {
  view.chosen = complex;
  markChosen();
  describe(complex);
  if (asked) {
    history.replaceState(null, "", `#complex=${encodeURIComponent(complex.name)}`);
    const { top } = byId("detail").getBoundingClientRect();
    if (top < 0 || top > innerHeight / 2) byId("detail").scrollIntoView();
  }
  await Promise.all([drawGraph(complex), complex.dots && drawDots(complex)]);
}

function sortBy(button) {
  view.direction = view.sort === button.dataset.sort ? -view.direction : 1;
  view.sort = button.dataset.sort;
  for (const heading of byId("table").tHead.rows[0].cells) heading.ariaSort = null;
  button.parentElement.ariaSort = view.direction > 0 ? "ascending" : "descending";
  list();
}

function startBrowser() {
  byId("search").oninput = byId("verdict").onchange = filter;
  byId("more").onclick = () => {
    view.rows += 5 * PAGE;
    list();
  };
  for (const button of document.querySelectorAll("[data-sort]")) button.onclick = () => sortBy(button);
  const wanted = new URLSearchParams(location.hash.slice(1)).get("complex");
  const linked = data.complexes.find((complex) => complex.name === wanted);
  view.chosen = linked ?? view.chosen;
  list();
  if (linked) byId("detail").scrollIntoView();
}
