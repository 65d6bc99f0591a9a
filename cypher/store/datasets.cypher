// :load_runs
UNWIND range(0, size($run) - 1) AS i
CREATE (run:Purification {dataset: $name, run: $run[i], label: $label[i], control: $control[i],
                          condition: $condition[i]})
WITH run, i
MATCH (bait:Protein {key: $bait[i]}) USING INDEX SEEK bait:Protein(key)
CREATE (run)-[:BAIT]->(bait)

// :load_detections
WITH [key IN $keys | COLLECT {
       MATCH (p:Protein {key: key}) USING INDEX SEEK p:Protein(key) RETURN p
     }[0]] AS proteins,
     [name IN $runs | COLLECT {
       MATCH (run:Purification {dataset: $name, run: name})
       USING INDEX SEEK run:Purification(dataset, run)
       RETURN run
     }[0]] AS runs
UNWIND range(0, size($run) - 1) AS i
WITH runs[$run[i]] AS run, proteins[$prey[i]] AS prey, i
CREATE (run)-[:DETECTED {count: $count[i], intensity: $intensity[i], length: $length[i]}]->(prey)

// :publish
MATCH (dataset:Dataset {name: $name})
MATCH (run:Purification {dataset: $name})
CREATE (run)-[:PART_OF]->(dataset)

// :read_runs
MATCH (:Dataset {name: $name})<-[:PART_OF]-(run:Purification)
OPTIONAL MATCH (run)-[link:BAIT]->(bait) WHERE link.by_alias IS NULL
RETURN collect(run.run) AS run, collect(run.label) AS label, collect(run.control) AS control,
       collect(coalesce(run.condition, '')) AS condition, collect(coalesce(bait.key, -1)) AS bait

// :read_detections
// collect() skips nulls, so NaN keeps the columns in step.
UNWIND range(0, size($runs) - 1) AS i
MATCH (run:Purification {dataset: $name, run: $runs[i]})
USING INDEX SEEK run:Purification(dataset, run)
MATCH (run)-[seen:DETECTED]->(prey)
RETURN collect($first + i) AS run, collect(prey.key) AS prey,
       collect(coalesce(seen.count, NaN)) AS count,
       collect(coalesce(seen.intensity, NaN)) AS intensity,
       collect(coalesce(seen.length, NaN)) AS length

// :read_alias_baits
MATCH (run:Purification {dataset: $name})-[:BAIT {by_alias: true}]->(bait)
RETURN collect([run.label, bait.id]) AS links

// :set_alias_baits
MATCH (run:Purification {dataset: $name}) WHERE NOT run.control
OPTIONAL MATCH (run)-[link:BAIT {by_alias: true}]->()
DELETE link
WITH DISTINCT run WHERE NOT (run)-[:BAIT]->()
MATCH (p:Protein {organism: $organism, id: $ids[run.label]})
USING INDEX SEEK p:Protein(organism, id)
CREATE (run)-[:BAIT {by_alias: true}]->(p)

// :clear_detections
MATCH (:Purification {dataset: $name})-[seen:DETECTED]->()
WITH seen LIMIT $batch DELETE seen RETURN count(*) AS deleted

// :clear_runs
MATCH (run:Purification {dataset: $name})
WITH run LIMIT $batch DETACH DELETE run RETURN count(*) AS deleted
