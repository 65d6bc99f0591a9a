// The report's data, and what the other scripts share. Names reach the page only as text nodes.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const baits = new Set(data.baits);

const label = (protein) => data.genes[protein] || data.ids[protein];
const fullName = (protein) =>
  data.genes[protein] ? `${data.genes[protein]} (${data.ids[protein]})` : data.ids[protein];
const counted = (n, one, many) => `${n.toLocaleString("en")} ${n === 1 ? one : many}`;

const complexesOf = new Map();
for (const complex of data.complexes) {
  complex.title = complex.match ? `${complex.name} · ${complex.match}` : complex.name;
  complex.size = complex.members.length;
  complex.fit = -(complex.overlap ?? 0);
  complex.drawn = [...complex.members, ...complex.missing].slice(0, complex.shown);
  for (const protein of complex.members) {
    if (!complexesOf.has(protein)) complexesOf.set(protein, []);
    complexesOf.get(protein).push(complex);
  }
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
