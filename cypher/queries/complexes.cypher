// A protein's complexes in every prediction and reference, with the method and data behind each.
//
// $protein: an identifier or a gene name
//
// :param {protein: 'RPB8'}
MATCH (p:Protein) WHERE p.id = $protein OR p.name = $protein OR p.gene = $protein
MATCH (p)-[m:MEMBER_OF]->(c:Complex)-[:IN_SET]->(s:ComplexSet)
RETURN p.id AS protein, s.name AS set, coalesce(nullIf(s.method, ''), s.kind) AS method,
       COLLECT {
         MATCH (s)-[:DERIVED_FROM*]->(d:Dataset) RETURN DISTINCT d.name ORDER BY d.name
       } AS datasets,
       c.name AS complex,
       COLLECT {
         MATCH (e:Evaluation)-[j:JUDGED]->(c) WHERE j.match IS NOT NULL
         RETURN j.match ORDER BY e.created DESC
       }[0] AS known_as,
       m.role AS role, c.size AS size, c.q_value AS q_value
ORDER BY protein, s.kind, set, c.number
