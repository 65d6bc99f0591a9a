// Known complexes that gain a subunit: one row for each member that a prediction adds to its match.
//
// $prediction (evaluated): a prediction that has been evaluated
// $reference (set) = null: which reference; by default that of its latest evaluation
//
// :param {prediction: 'gavin-hci', reference: null}
MATCH (:ComplexSet {name: $prediction})<-[:DERIVED_FROM]-(e:Evaluation {prediction: $prediction})
WHERE $reference IS NULL OR e.reference = $reference
WITH e ORDER BY e.created DESC LIMIT 1
MATCH (e)-[j:JUDGED]->(c)<-[m:MEMBER_OF]-(p) WHERE p.id IN j.extra
RETURN j.match AS known, c.name AS complex, j.verdict AS verdict, j.overlap AS overlap,
       p.id AS protein, p.name AS gene, m.role AS role, m.support AS support
ORDER BY overlap DESC, known, c.number, protein
