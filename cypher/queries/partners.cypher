// A protein's best partners in each network.
//
// $protein: an identifier or a gene name
// $network = null: only this network
// $limit = 10: how many from each network
//
// :param {protein: 'RPB8', network: null, limit: 10}
MATCH (p:Protein) WHERE p.id = $protein OR p.name = $protein OR p.gene = $protein
MATCH (p)-[pair:SCORED]-()
WHERE $network IS NULL OR pair.network = $network
WITH p, pair.network AS name, collect(pair) AS pairs
// A network that is still being loaded has pairs but no node.
MATCH (n:Network {name: name})
CALL (p, pairs) {
  UNWIND pairs AS pair
  WITH pair.weight AS weight, CASE startNode(pair) WHEN p THEN endNode(pair) ELSE startNode(pair) END AS partner
  RETURN weight, partner ORDER BY weight DESC, partner.id LIMIT $limit
}
RETURN p.id AS protein, n.name AS network, partner.id AS partner, partner.name AS gene, weight
ORDER BY protein, network, weight DESC, partner
