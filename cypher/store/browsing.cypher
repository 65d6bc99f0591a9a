// A predicted complex is known by its match in the latest evaluation that found one.

// :memberships
UNWIND $keys AS key
MATCH (p:Protein {key: key})-[m:MEMBER_OF]->(c:Complex)-[:IN_SET]->(s:ComplexSet)
USING INDEX SEEK p:Protein(key)
WHERE ($sets IS NULL OR s.name IN $sets)
  AND coalesce(c.q_value <= $max_q, true) AND coalesce(m.support >= $min_support, true)
WITH p, m, c, s, COLLECT {
  MATCH (e:Evaluation)-[judged:JUDGED]->(c)
  RETURN judged ORDER BY judged.match IS NULL, e.created DESC LIMIT 1
}[0] AS judged, COLLECT {
  MATCH (c)<-[other:MEMBER_OF]-(partner)
  WHERE partner <> p AND coalesce(other.support >= $min_support, true)
  RETURN partner ORDER BY partner.id
} AS partners
RETURN p.id AS protein, p.name AS gene, p.organism AS organism, s.name AS set, c.name AS complex,
       judged.match AS known_as, judged.verdict AS verdict, m.role AS role, m.support AS support,
       c.q_value AS q_value, c.size AS size, [partner IN partners | partner.id] AS partners,
       [partner IN partners | coalesce(partner.name, partner.id)] AS partner_genes
ORDER BY protein, organism, s.kind, set, c.number

// :complexes
MATCH (:ComplexSet {name: $name})<-[:IN_SET]-(c:Complex)
WITH c, COLLECT {
  MATCH (e:Evaluation)-[judged:JUDGED]->(c) WHERE coalesce(e.name = $evaluation, true)
  RETURN judged ORDER BY judged.match IS NULL, e.created DESC LIMIT 1
}[0] AS judged, COLLECT { MATCH (c)<-[:MEMBER_OF]-(p) RETURN p ORDER BY p.id } AS members
WHERE $evaluation IS NULL OR judged IS NOT NULL
RETURN c.name AS complex, judged.match AS known_as, judged.verdict AS verdict,
       judged.overlap AS overlap, c.q_value AS q_value, c.size AS size,
       [p IN members | p.id] AS members, [p IN members | coalesce(p.name, p.id)] AS genes,
       judged.missing AS missing, judged.extra AS extra
ORDER BY c.number
