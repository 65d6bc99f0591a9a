"""The graph (Neo4j), the catalog (SQLite), and the commit that spans both."""
