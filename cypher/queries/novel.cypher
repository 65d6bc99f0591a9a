// Predicted complexes that match nothing known, the most trustworthy or else the largest first.
//
// $prediction (evaluated): a prediction that has been evaluated
// $reference = null: which reference; by default that of its latest evaluation
//
// :param {prediction: 'gavin-hci', reference: null}
MATCH (:ComplexSet {name: $prediction})<-[:DERIVED_FROM]-(e:Evaluation {prediction: $prediction})
WHERE $reference IS NULL OR e.reference = $reference
WITH e ORDER BY e.created DESC LIMIT 1
MATCH (e)-[:JUDGED {verdict: 'new'}]->(c)
RETURN c.name AS complex, c.size AS size, c.q_value AS q_value, e.reference AS reference,
       COLLECT {
         MATCH (c)<-[:MEMBER_OF]-(p) RETURN coalesce(p.name, p.id) AS member ORDER BY member
       } AS members
ORDER BY q_value, size DESC, c.number
