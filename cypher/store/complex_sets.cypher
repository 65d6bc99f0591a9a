// :load
UNWIND range(0, size($names) - 1) AS i
CREATE (c:Complex {set: $name, name: $names[i], number: $first + i + 1,
                   size: $starts[i + 1] - $starts[i], q_value: $q_value[i]})
WITH c, i
UNWIND range($starts[i], $starts[i + 1] - 1) AS m
MATCH (p:Protein {key: $keys[m]}) USING INDEX SEEK p:Protein(key)
CREATE (p)-[:MEMBER_OF {role: CASE WHEN $core[m] THEN 'core' ELSE 'attachment' END,
                        support: $support[m]}]->(c)

// :publish
MATCH (s:ComplexSet {name: $name})
MATCH (c:Complex {set: $name})
CREATE (c)-[:IN_SET]->(s)

// :read_complexes
MATCH (:ComplexSet {name: $name})<-[:IN_SET]-(c:Complex {set: $name})
USING INDEX SEEK c:Complex(set)
WITH c ORDER BY c.number
RETURN collect(c.name) AS names, collect(c.size) AS sizes,
       collect(coalesce(c.q_value, NaN)) AS q_value

// :read_members
MATCH (:ComplexSet {name: $name})<-[:IN_SET]-(c:Complex {set: $name})<-[m:MEMBER_OF]-(p)
USING INDEX SEEK c:Complex(set)
RETURN collect(c.name) AS complex, collect(p.key) AS key, collect(coalesce(m.role, '')) AS role,
       collect(coalesce(m.support, NaN)) AS support

// :clear_members
MATCH (:Complex {set: $name})<-[m:MEMBER_OF]-()
WITH m LIMIT $batch DELETE m RETURN count(*) AS deleted

// :clear_complexes
MATCH (c:Complex {set: $name})
WITH c LIMIT $batch DETACH DELETE c RETURN count(*) AS deleted
