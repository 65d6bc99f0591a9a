// Where a result came from: itself and everything behind it, the sources first.
//
// $name (result): any result
//
// :param {name: 'gavin-hci'}
MATCH path = (:Result {name: $name})-[:DERIVED_FROM*0..]->(r)
WITH r, max(length(path)) AS steps
RETURN r.name AS name, r.kind AS kind, nullIf(r.method, '') AS method, r.parameters AS parameters,
       r.inputs AS inputs, r.created AS created, r.created_by AS created_by, r.version AS version
ORDER BY steps DESC, name
