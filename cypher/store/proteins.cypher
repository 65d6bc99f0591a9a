// Here and in the other files, a lookup that runs once a row is hinted. Until an index has been
// sampled the planner takes it for empty, and would scan all of it for each row.

// :read_keys
UNWIND $ids AS id
MATCH (p:Protein {organism: $organism, id: id}) USING INDEX SEEK p:Protein(organism, id)
RETURN collect(p.id) AS ids, collect(p.key) AS keys

// :read_ids
UNWIND $keys AS key
MATCH (p:Protein {key: key}) USING INDEX SEEK p:Protein(key)
RETURN collect(p.id) AS ids, collect(p.key) AS keys

// :create
UNWIND $ids AS id
OPTIONAL MATCH (p:Protein {organism: $organism, id: id}) USING INDEX SEEK p:Protein(organism, id)
WITH id WHERE p IS NULL
WITH collect(id) AS new
WITH new, COLLECT {
  MATCH (p:Protein) WHERE p.key >= 0 RETURN p.key ORDER BY p.key DESC LIMIT 1
} AS highest
UNWIND range(0, size(new) - 1) AS i
CREATE (:Protein {organism: $organism, id: new[i], key: coalesce(highest[0], -1) + 1 + i})

// :clear_unused
MATCH (p:Protein) WHERE NOT EXISTS { (p)--() }
WITH p LIMIT $batch DELETE p RETURN count(*) AS deleted

// :read_names
// A protein has `aliases`, if only an empty list, once a published result holds it.
UNWIND $ids AS id
MATCH (p:Protein {organism: $organism, id: id}) USING INDEX SEEK p:Protein(organism, id)
WHERE p.aliases IS NOT NULL
RETURN collect([p.id, p.gene, p.name, p.aliases]) AS names

// :read_all_names
MATCH (p:Protein) WHERE p.aliases IS NOT NULL
RETURN p.organism AS organism, collect([p.id, p.gene, p.name, p.aliases]) AS names

// :set_names
UNWIND $names AS row
MATCH (p:Protein {organism: $organism, id: row[0]}) USING INDEX SEEK p:Protein(organism, id)
SET p.gene = row[1], p.name = row[2], p.aliases = row[3]

// :find
// Every protein that one of the lower-case terms could mean, and the others of the same gene.
MATCH (p:Protein) WHERE p.aliases IS NOT NULL
  AND any(spelling IN [p.id, coalesce(p.name, p.id)] + p.aliases WHERE toLower(spelling) IN $terms)
RETURN p {.key, .id, .organism, .name, .aliases} AS protein, COLLECT {
  MATCH (same:Protein {gene: p.gene}) WHERE same <> p
  RETURN same {.key, .id, .organism, .name}
} AS same_gene

// :read_gene_names
MATCH (p:Protein {organism: $organism}) WHERE p.name IS NOT NULL
RETURN collect([p.id, p.name]) AS names

// :read_spellings
MATCH (p:Protein) WHERE p.aliases IS NOT NULL
RETURN collect(p.id) + collect(p.name) AS spellings
