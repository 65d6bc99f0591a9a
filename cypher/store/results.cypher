// A result is published, and seen, for exactly as long as its Result node exists.

// :publish
CREATE (result:Result) SET result = $properties, result:$($labels)

// :link
// Joins a result to its inputs, and a repaired one to what was derived from it.
MATCH (derived:Result) WHERE derived.name IN $names
UNWIND derived.inputs AS name
MATCH (input:Result {name: name})
MERGE (derived)-[:DERIVED_FROM]->(input)

// :unpublish
MATCH (result:Result {name: $name}) DETACH DELETE result

// :read
MATCH (result:Result {name: $name})
RETURN result {.name, .kind, .organism, .method, .parameters, .inputs, .facts, .digest,
               .created, .created_by, .version} AS result

// :read_all
MATCH (result:Result)
RETURN result {.name, .kind, .organism, .method, .parameters, .inputs, .facts, .digest,
               .created, .created_by, .version} AS result
ORDER BY result.created, result.name

// :read_whole
MATCH (result:Result {name: $name})
RETURN properties(result) AS properties, labels(result) AS labels,
       [(result)-[:DERIVED_FROM]->(input) | input.name] AS inputs
