// The complexes that two predictions agree on, whether they differ in method or in data.
// The overlap of two complexes is shared² / (size × size).
//
// $set: a prediction or reference
// $other (set): another
// $overlap = 0.5: the least overlap that counts as agreement
//
// :param {set: 'gavin-hci', other: 'gavin-published', overlap: 0.5}
MATCH (:ComplexSet {name: $set})<-[:IN_SET]-(c)<-[:MEMBER_OF]-(p)
WHERE EXISTS { (:ComplexSet {name: $other}) }
// Another file may spell the same gene otherwise, or leave its organism unstated.
CALL (p) {
  MATCH (same:Protein {id: p.id}) RETURN same UNION MATCH (same:Protein {gene: p.gene}) RETURN same
}
WITH * WHERE same.organism = p.organism OR 'unknown' IN [same.organism, p.organism]
MATCH (same)-[:MEMBER_OF]->(o) WHERE o.set = $other AND o <> c
WITH DISTINCT c, o, p ORDER BY p.id
WITH c, o, collect(coalesce(p.name, p.id)) AS proteins
WITH *, size(proteins) ^ 2 / (c.size * o.size) AS overlap WHERE overlap >= $overlap
RETURN c.name AS complex, c.size AS size, o.name AS other_complex, o.size AS other_size, overlap,
       proteins
ORDER BY overlap DESC, size DESC, c.number, o.number
