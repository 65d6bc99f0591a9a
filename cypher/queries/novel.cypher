// Predicted complexes that match nothing known, the most trustworthy or else the largest first.
//
// $prediction (evaluated): a prediction that has been evaluated
// $reference (set) = null: only this reference; by default all that it was evaluated against
//
// :param {prediction: 'gavin-hci', reference: null}
MATCH (:ComplexSet {name: $prediction})<-[:DERIVED_FROM]-(e:Evaluation {prediction: $prediction})
WHERE $reference IS NULL OR e.reference = $reference
MATCH (e)-[j:JUDGED]->(c)
WITH c, e, j ORDER BY e.reference
WITH c, collect(DISTINCT e.reference) AS absent_from, count(j.match) AS matches WHERE matches = 0
RETURN c.name AS complex, c.size AS size, c.q_value AS q_value, absent_from,
       COLLECT {
         MATCH (c)<-[:MEMBER_OF]-(p) RETURN coalesce(p.name, p.id) AS member ORDER BY member
       } AS members
ORDER BY q_value, size DESC, c.number
