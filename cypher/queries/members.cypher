// The members of a complex, and the other complexes of its set that each is in.
//
// $complex: a complex
// $set: the prediction or reference that it is in
//
// :param {complex: 'C1', set: 'gavin-hci'}
MATCH (c:Complex {set: $set, name: $complex})-[:IN_SET]->(:ComplexSet)
MATCH (c)<-[m:MEMBER_OF]-(p)
RETURN p.id AS protein, p.name AS gene, m.role AS role, m.support AS support,
       COLLECT {
         MATCH (p)-[:MEMBER_OF]->(other) WHERE other.set = c.set AND other <> c
         RETURN other.name ORDER BY other.number
       } AS also_in
ORDER BY role DESC, protein
