// :load
UNWIND range(0, size($ids) - 1) AS i
CREATE (:Gene {table: $name, id: $ids[i], name: $names[i], length: $length[i], aliases: $aliases[i]})

// :read
MATCH (gene:Gene {table: $name})
RETURN collect(gene.id) AS ids, collect(coalesce(gene.name, '')) AS names,
       collect(coalesce(gene.length, NaN)) AS length, collect(gene.aliases) AS aliases

// :clear
MATCH (gene:Gene {table: $name})
WITH gene LIMIT $batch DETACH DELETE gene RETURN count(*) AS deleted
