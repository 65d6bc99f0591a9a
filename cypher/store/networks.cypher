// :load
WITH [key IN $keys | COLLECT {
       MATCH (p:Protein {key: key}) USING INDEX SEEK p:Protein(key) RETURN p
     }[0]] AS proteins
UNWIND range(0, size($a) - 1) AS i
WITH proteins[$a[i]] AS a, proteins[$b[i]] AS b, i
CREATE (a)-[:SCORED {network: $name, weight: $weight[i], tier: $tier[i], page: $page}]->(b)

// :publish
// `keys` lists its proteins in identifier order, and `pages` the tier at which each page starts.
MATCH (network:Network {name: $name}) SET network.keys = $keys, network.pages = $pages

// :read_head
MATCH (network:Network {name: $name})
RETURN network.pages AS pages, network.keys AS keys,
       [key IN network.keys | COLLECT {
         MATCH (p:Protein {key: key}) USING INDEX SEEK p:Protein(key) RETURN p.id
       }[0]] AS ids

// :read_tiers
// Ordering by both indexed properties lets the index give the order, with no sort.
MATCH (a)-[r:SCORED]->(b) USING INDEX SEEK r:SCORED(network, tier)
WHERE r.network = $name AND r.tier >= $first AND r.tier < $end
WITH a, b, r ORDER BY r.network, r.tier
RETURN collect(a.key * $keys + b.key) AS pairs, collect(r.weight) AS weights, sum(r.tier) AS tiers

// :read_part
// One page of a tier that is too large to read at once.
MATCH (a)-[r:SCORED]->(b) USING INDEX SEEK r:SCORED(network, page)
WHERE r.network = $name AND r.page = $page
RETURN collect(a.key * $keys + b.key) AS pairs, collect(r.weight) AS weights, sum(r.tier) AS tiers

// :clear
MATCH ()-[r:SCORED]->() USING INDEX SEEK r:SCORED(network, tier)
WHERE r.network = $name AND r.tier IS NOT NULL
WITH r LIMIT $batch DELETE r RETURN count(*) AS deleted

// :count_all
// Scans every pair, so it also counts those that an edit took out of the index.
MATCH ()-[r:SCORED]->() RETURN r.network AS name, count(*) AS pairs

// :clear_unindexed
MATCH ()-[r:SCORED]->() WHERE r.tier IS NULL AND r.network = $name
WITH r LIMIT $batch DELETE r RETURN count(*) AS deleted
