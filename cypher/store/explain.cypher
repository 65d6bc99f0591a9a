// :complexes_named
// A complex by its own name, or by the known name that an evaluation gave it.
MATCH (s:ComplexSet) WHERE $set IS NULL OR s.name = $set
CALL (s) {
  MATCH (c:Complex {set: s.name, name: $name}) RETURN c, true AS own, 1.0 AS overlap
  UNION
  MATCH (s)<-[:DERIVED_FROM]-(:Evaluation {prediction: s.name})-[j:JUDGED {match: $name}]->(c)
  WHERE $set IS NOT NULL
  RETURN c, false AS own, j.overlap AS overlap
}
RETURN s.name AS set, c.name AS name, own ORDER BY own DESC, overlap DESC, set, c.number

// :complex_names
MATCH (s:ComplexSet)<-[:IN_SET]-(c) WHERE $set IS NULL OR s.name = $set
RETURN collect(DISTINCT c.name) AS names

// :complex
MATCH (c:Complex {set: $set, name: $name})
RETURN c.q_value AS q_value,
       COLLECT {
         MATCH (c)<-[m:MEMBER_OF]-(p)
         RETURN p {.key, .id, .name, .organism, role: m.role, support: m.support} ORDER BY p.id
       } AS members,
       COLLECT {
         MATCH (e:Evaluation)-[j:JUDGED]->(c)
         RETURN j {.match, .missing, .extra} ORDER BY j.match IS NULL, e.created DESC LIMIT 1
       }[0] AS judged

// :twins
// For each protein, itself and the nodes of the same gene in other files.
UNWIND $keys AS key
MATCH (p:Protein {key: key}) USING INDEX SEEK p:Protein(key)
CALL (p) {
  MATCH (same:Protein {id: p.id}) RETURN same
  UNION
  MATCH (same:Protein {gene: p.gene}) RETURN same
}
WITH * WHERE same.organism = p.organism OR 'unknown' IN [same.organism, p.organism]
RETURN key, collect(same.key) AS twins

// :memberships
MATCH (p:Protein)-[m:MEMBER_OF]->(c:Complex)-[:IN_SET]->(:ComplexSet) WHERE p.key IN $keys
RETURN c.set AS set, c.name AS complex, m.role AS role ORDER BY set, c.number

// :pairs
MATCH (a:Protein)-[pair:SCORED]-(b) WHERE a.key IN $keys AND b.key IN $others
  AND ($network IS NULL OR pair.network = $network)
MATCH (n:Network {name: pair.network})
RETURN pair.network AS network, a.key AS a, b.key AS b, pair.weight AS weight
ORDER BY n.created, weight

// :runs
// One row for each run that tagged or detected one of the proteins.
MATCH (p:Protein) WHERE p.key IN $keys
CALL (p) {
  MATCH (p)<-[:BAIT]-(run) RETURN run, null AS seen
  UNION ALL
  MATCH (p)<-[seen:DETECTED]-(run) RETURN run, seen
}
WITH * WHERE run.dataset IN $datasets
WITH run, collect(CASE WHEN seen IS NULL THEN p.key END)[0] AS bait,
     collect(CASE WHEN seen IS NOT NULL THEN [p.key, seen.count, seen.intensity] END) AS seen
MATCH (d:Dataset {name: run.dataset})
OPTIONAL MATCH (tagged:Protein {organism: d.organism, id: run.label})
USING INDEX SEEK tagged:Protein(organism, id)
RETURN d.name AS dataset, run.run AS name, run.control AS control, bait, seen,
       coalesce(tagged.name, run.label) AS label
ORDER BY dataset, name

// :genes
// What to give a named query so that it finds these proteins in every identifier scheme.
MATCH (p:Protein) WHERE p.key IN $keys
WITH DISTINCT coalesce(p.gene, p.id) AS gene ORDER BY gene
RETURN collect(gene) AS genes
