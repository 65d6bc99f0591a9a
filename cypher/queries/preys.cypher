// What a bait pulled down, and in how many of its runs.
//
// $protein: an identifier or a gene name
// $dataset = null: only this data set
//
// :param {protein: 'RPB3', dataset: null}
MATCH (p:Protein) WHERE p.id = $protein OR p.name = $protein OR p.gene = $protein
MATCH (p)<-[:BAIT]-(run:Purification)-[:PART_OF]->(d:Dataset)
WHERE $dataset IS NULL OR d.name = $dataset
WITH p, d, collect(run) AS runs
UNWIND runs AS run
MATCH (run)-[seen:DETECTED]->(prey) WHERE prey <> p
WITH p, d, prey, size(runs) AS of_runs, seen
RETURN p.id AS protein, d.name AS dataset, prey.id AS prey, prey.name AS gene, count(*) AS runs,
       of_runs, avg(seen.count) AS mean_count, avg(seen.intensity) AS mean_intensity
ORDER BY protein, dataset, runs DESC, mean_count DESC, mean_intensity DESC, prey
