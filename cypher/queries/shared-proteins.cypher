// The proteins that are in several complexes of one prediction or reference.
//
// $set: a prediction or reference
//
// :param {set: 'gavin-hci'}
MATCH (:ComplexSet {name: $set})<-[:IN_SET]-(c)<-[:MEMBER_OF]-(p)
WITH p, c ORDER BY c.number
WITH p, collect(c.name) AS complexes WHERE size(complexes) > 1
RETURN p.id AS protein, p.name AS gene, size(complexes) AS count, complexes
ORDER BY count DESC, protein
