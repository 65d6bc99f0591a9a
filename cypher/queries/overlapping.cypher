// The complexes that share proteins with a given one, in any prediction or reference.
// The overlap of two complexes is shared² / (size × size).
//
// $complex: a complex
// $set: the prediction or reference that it is in
// $other (set) = null: look only in this prediction or reference
//
// :param {complex: 'C1', set: 'gavin-hci', other: null}
MATCH (c:Complex {set: $set, name: $complex})-[:IN_SET]->(:ComplexSet)
MATCH (c)<-[:MEMBER_OF]-(p)
// Another file may spell the same gene otherwise, or leave its organism unstated.
CALL (p) {
  MATCH (same:Protein {id: p.id}) RETURN same UNION MATCH (same:Protein {gene: p.gene}) RETURN same
}
WITH * WHERE same.organism = p.organism OR 'unknown' IN [same.organism, p.organism]
MATCH (same)-[:MEMBER_OF]->(o:Complex)-[:IN_SET]->(:ComplexSet)
WHERE o <> c AND ($other IS NULL OR o.set = $other) AND (o.set <> c.set OR same = p)
WITH DISTINCT c, o, p ORDER BY p.id
WITH c, o, collect(coalesce(p.name, p.id)) AS proteins
RETURN o.set AS set, o.name AS complex, o.size AS size, size(proteins) AS shared,
       size(proteins) ^ 2 / (c.size * o.size) AS overlap, proteins
ORDER BY overlap DESC, set, o.number
