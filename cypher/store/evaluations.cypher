// :load_verdicts
MATCH (e:Evaluation {name: $name})
UNWIND range(0, size($complexes) - 1) AS i
MATCH (c:Complex {set: e.prediction, name: $complexes[i]}) USING INDEX SEEK c:Complex(set, name)
CREATE (e)-[:JUDGED {verdict: $verdict[i], match: nullIf($match[i], ''), overlap: $overlap[i],
                     missing: $missing[i], extra: $extra[i]}]->(c)

// :load_outcomes
MATCH (e:Evaluation {name: $name})
UNWIND range(0, size($references) - 1) AS i
MATCH (c:Complex {set: e.reference, name: $references[i]}) USING INDEX SEEK c:Complex(set, name)
CREATE (e)-[:SOUGHT {outcome: $outcome[i]}]->(c)

// :load_matches
MATCH (e:Evaluation {name: $name})
UNWIND range(0, size($pair_complex) - 1) AS i
MATCH (c:Complex {set: e.prediction, name: $pair_complex[i]}) USING INDEX SEEK c:Complex(set, name)
MATCH (known:Complex {set: e.reference, name: $pair_reference[i]})
USING INDEX SEEK known:Complex(set, name)
CREATE (c)-[:MATCHES {evaluation: $name, overlap: $pair_overlap[i]}]->(known)

// :read_verdicts
MATCH (:Evaluation {name: $name})-[j:JUDGED]->(c)
WITH j, c ORDER BY c.number
RETURN collect(c.name) AS complexes, collect(j.verdict) AS verdict,
       collect(coalesce(j.match, '')) AS match, collect(j.overlap) AS overlap,
       collect(j.missing) AS missing, collect(j.extra) AS extra

// :read_outcomes
MATCH (:Evaluation {name: $name})-[s:SOUGHT]->(c)
WITH s, c ORDER BY c.number
RETURN collect(c.name) AS references, collect(s.outcome) AS outcome

// :read_matches
MATCH (c)-[m:MATCHES {evaluation: $name}]->(known)
WITH c, m, known ORDER BY c.number, known.number
RETURN collect(c.name) AS pair_complex, collect(known.name) AS pair_reference,
       collect(m.overlap) AS pair_overlap

// :clear
MATCH ()-[m:MATCHES {evaluation: $name}]->()
WITH m LIMIT $batch DELETE m RETURN count(*) AS deleted
