// Members that have never been a bait in any data set: what to tag next.
// Those of the complexes with the fewest baits come first.
//
// $set: a prediction or reference
// $complex = null: only this complex
//
// :param {set: 'gavin-hci', complex: null}
MATCH (:ComplexSet {name: $set})<-[:IN_SET]-(c) WHERE $complex IS NULL OR c.name = $complex
MATCH (c)<-[m:MEMBER_OF]-(p)
WITH c, m, p, EXISTS {
  // Another file may spell the same gene otherwise, or leave its organism unstated.
  CALL (p) {
    MATCH (same:Protein {id: p.id}) RETURN same UNION MATCH (same:Protein {gene: p.gene}) RETURN same
  }
  WITH * WHERE same.organism = p.organism OR 'unknown' IN [same.organism, p.organism]
  MATCH (same)<-[:BAIT]-()-[:PART_OF]->(:Dataset)
} AS tagged
WITH c, collect(CASE WHEN NOT tagged THEN [p, m.role] END) AS untagged
UNWIND untagged AS member
WITH c, member[0] AS p, member[1] AS role, c.size - size(untagged) AS baits
RETURN p.id AS protein, p.name AS gene, c.name AS complex, role, c.size AS size, baits
ORDER BY baits, size DESC, c.number, role DESC, protein
