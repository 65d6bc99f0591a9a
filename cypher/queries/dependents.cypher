// Everything that was derived from a data set, or from any other result.
//
// $name (result): any result
//
// :param {name: 'gavin'}
MATCH path = (:Result {name: $name})<-[:DERIVED_FROM*]-(r)
WITH r, max(length(path)) AS steps
RETURN r.name AS name, r.kind AS kind, nullIf(r.method, '') AS method, r.inputs AS inputs,
       r.created AS created, r.created_by AS created_by
ORDER BY steps, name
