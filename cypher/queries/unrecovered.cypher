// Known complexes that a prediction missed, split in parts, or fused with another.
//
// $prediction (evaluated): a prediction that has been evaluated
// $reference (set) = null: which reference; by default that of its latest evaluation
//
// :param {prediction: 'gavin-hci', reference: null}
MATCH (:ComplexSet {name: $prediction})<-[:DERIVED_FROM]-(e:Evaluation {prediction: $prediction})
WHERE $reference IS NULL OR e.reference = $reference
WITH e ORDER BY e.created DESC LIMIT 1
MATCH (e)-[sought:SOUGHT]->(known) WHERE sought.outcome <> 'found'
RETURN known.name AS known, known.size AS size, sought.outcome AS outcome,
       COLLECT {
         MATCH (known)<-[:MEMBER_OF]-(p)
         // Another file may spell the same gene otherwise, or leave its organism unstated.
         CALL (p) {
           MATCH (same:Protein {id: p.id}) RETURN same UNION MATCH (same:Protein {gene: p.gene}) RETURN same
         }
         WITH * WHERE same.organism = p.organism OR 'unknown' IN [same.organism, p.organism]
         MATCH (same)-[:MEMBER_OF]->(c) WHERE c.set = e.prediction
         WITH c, count(DISTINCT p) AS shared WHERE shared > 1
         RETURN c.name ORDER BY shared DESC, c.number
       } AS found_in
ORDER BY outcome, size DESC, known
