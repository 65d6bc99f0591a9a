// The one Lab node: whose graph this is, and in which format.

// :read
MATCH (lab:Lab {only: true}) RETURN lab.id AS id, lab.version AS version

// :claim
MERGE (lab:Lab {only: true}) ON CREATE SET lab.id = $id, lab.version = $version
RETURN lab.id AS id

// :set_version
MATCH (lab:Lab {only: true}) WHERE lab.version < $version SET lab.version = $version

// :take_turn
// Takes the node's write lock until the transaction ends.
MATCH (lab:Lab {only: true}) SET lab.turn = true REMOVE lab.turn

// :await_indexes
CALL db.awaitIndexes(3600)
