// How often a protein turns up with other baits and in controls, in each data set that has it.
// It is sticky when it is in a large share of either, and in at least three such runs.
//
// $protein: an identifier or a gene name
// $share = 0.1: the share from which it counts as sticky
//
// :param {protein: 'YAL005C', share: 0.1}
MATCH (p:Protein) WHERE p.id = $protein OR p.name = $protein OR p.gene = $protein
MATCH (p)<-[link:BAIT|DETECTED]-(run:Purification)
WITH p, run, count(CASE type(link) WHEN 'BAIT' THEN 1 END) > 0 AS tagged
WITH p, run.dataset AS name, count(CASE WHEN tagged THEN 1 END) AS as_bait,
     count(CASE WHEN NOT tagged AND NOT run.control THEN 1 END) AS as_prey,
     count(CASE WHEN run.control THEN 1 END) AS in_controls
MATCH (d:Dataset {name: name})
WITH *, d.purifications - d.controls - as_bait AS other_runs
WITH *, toFloat(as_prey) / nullIf(other_runs, 0) AS share_of_runs,
     toFloat(in_controls) / nullIf(d.controls, 0) AS share_of_controls
RETURN p.id AS protein, p.name AS gene, d.name AS dataset, as_bait, as_prey, other_runs,
       share_of_runs, in_controls, d.controls AS controls, share_of_controls,
       (as_prey >= 3 AND share_of_runs >= $share)
         OR (in_controls >= 3 AND share_of_controls >= $share) AS sticky
ORDER BY protein, dataset
