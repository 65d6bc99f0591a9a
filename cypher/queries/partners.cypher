// A protein's best partners in each network.
//
// $protein: an identifier or a gene name
// $network = null: only this network
// $limit = 10: how many from each network
//
// :param {protein: 'RPB8', network: null, limit: 10}
MATCH (p:Protein) WHERE p.id = $protein OR p.name = $protein OR p.gene = $protein
MATCH (p)-[pair:SCORED]-(partner)
WHERE $network IS NULL OR pair.network = $network
WITH p, pair.network AS name, collect([pair.weight, partner]) AS pairs
// A network that is still being loaded has pairs but no node.
MATCH (n:Network {name: name})
// With the cut-off found first, only the best partners' nodes are read.
CALL (pairs) {
  UNWIND pairs AS pair
  WITH pair[0] AS weight ORDER BY weight DESC LIMIT $limit
  RETURN min(weight) AS least
}
CALL (pairs, least) {
  UNWIND [pair IN pairs WHERE pair[0] >= least] AS pair
  WITH pair[0] AS weight, pair[1] AS partner
  RETURN weight, partner ORDER BY weight DESC, partner.id LIMIT $limit
}
RETURN p.id AS protein, n.name AS network, partner.id AS partner, partner.name AS gene, weight
ORDER BY protein, network, weight DESC, partner
