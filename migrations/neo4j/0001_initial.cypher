// :lab
CREATE CONSTRAINT lab_only IF NOT EXISTS FOR (lab:Lab) REQUIRE lab.only IS UNIQUE
// :result
CREATE CONSTRAINT result_name IF NOT EXISTS FOR (result:Result) REQUIRE result.name IS UNIQUE
// :dataset
CREATE CONSTRAINT dataset_name IF NOT EXISTS FOR (dataset:Dataset) REQUIRE dataset.name IS UNIQUE
// :network
CREATE CONSTRAINT network_name IF NOT EXISTS FOR (network:Network) REQUIRE network.name IS UNIQUE
// :complex_set
CREATE CONSTRAINT complex_set_name IF NOT EXISTS FOR (s:ComplexSet) REQUIRE s.name IS UNIQUE
// :evaluation
CREATE CONSTRAINT evaluation_name IF NOT EXISTS FOR (e:Evaluation) REQUIRE e.name IS UNIQUE
// :protein
CREATE CONSTRAINT protein_identity IF NOT EXISTS FOR (p:Protein) REQUIRE (p.organism, p.id) IS UNIQUE
// :protein_key
CREATE CONSTRAINT protein_key IF NOT EXISTS FOR (p:Protein) REQUIRE p.key IS UNIQUE
// :protein_id
CREATE INDEX protein_id IF NOT EXISTS FOR (p:Protein) ON (p.id)
// :protein_name
CREATE INDEX protein_name IF NOT EXISTS FOR (p:Protein) ON (p.name)
// :protein_gene
CREATE INDEX protein_gene IF NOT EXISTS FOR (p:Protein) ON (p.gene)
// :purification
CREATE CONSTRAINT purification_identity IF NOT EXISTS
FOR (run:Purification) REQUIRE (run.dataset, run.run) IS UNIQUE
// :purification_dataset
CREATE INDEX purification_dataset IF NOT EXISTS FOR (run:Purification) ON (run.dataset)
// :complex
CREATE CONSTRAINT complex_identity IF NOT EXISTS FOR (c:Complex) REQUIRE (c.set, c.name) IS UNIQUE
// :complex_of_set
CREATE INDEX complex_set IF NOT EXISTS FOR (c:Complex) ON (c.set)
// :gene
CREATE INDEX gene_table IF NOT EXISTS FOR (gene:Gene) ON (gene.table)
// :tier
CREATE INDEX scored_tier IF NOT EXISTS FOR ()-[pair:SCORED]-() ON (pair.network, pair.tier)
// :page
// Only the pairs of a tier too large for one page have this property.
CREATE INDEX scored_page IF NOT EXISTS FOR ()-[pair:SCORED]-() ON (pair.network, pair.page)
// :matches
CREATE INDEX matches_evaluation IF NOT EXISTS FOR ()-[m:MATCHES]-() ON (m.evaluation)
