// Every run in which a protein was the bait or was detected.
//
// $protein: an identifier or a gene name
// $dataset = null: only this data set
//
// :param {protein: 'RPB8', dataset: null}
MATCH (p:Protein) WHERE p.id = $protein OR p.name = $protein OR p.gene = $protein
MATCH (p)<-[link:BAIT|DETECTED]-(run:Purification)
WHERE $dataset IS NULL OR run.dataset = $dataset
WITH p, run, count(CASE type(link) WHEN 'BAIT' THEN 1 END) > 0 AS tagged,
     count(CASE type(link) WHEN 'DETECTED' THEN 1 END) > 0 AS detected,
     max(link.count) AS count, max(link.intensity) AS intensity
// An index finds these sooner than a search of the run's relationships would.
MATCH (d:Dataset {name: run.dataset})
OPTIONAL MATCH (bait:Protein {organism: d.organism, id: run.label})
USING INDEX SEEK bait:Protein(organism, id)
RETURN p.id AS protein, d.name AS dataset, run.run AS run,
       CASE WHEN tagged THEN 'bait' WHEN run.control THEN 'control' ELSE 'prey' END AS seen_as,
       coalesce(bait.name, run.label) AS bait, detected, count, intensity
ORDER BY protein, dataset, tagged DESC, run
