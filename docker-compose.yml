# A lab's shared Neo4j. docs/sharing.md says how to open it to other machines safely.
#   NEO4J_PASSWORD=... docker compose up -d
services:
  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    stop_grace_period: 2m
    ports:
      - "${NEO4J_LISTEN:-127.0.0.1}:7687:7687"
      # Neo4j Browser.
      - "127.0.0.1:7474:7474"
    volumes:
      - data:/data
    # The image reads a setting's dots as _ and its underscores as __.
    environment:
      NEO4J_AUTH: "neo4j/${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to at least 8 characters, with no slash}"
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_memory_heap_max__size: 1g
      NEO4J_server_memory_pagecache_size: 1g
      NEO4J_db_checkpoint: VOLUME
      NEO4J_db_checkpoint_interval_volume: 250MiB
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
      NEO4J_db_tx__log_preallocate: "false"
      NEO4J_server_directories_import: import
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_internal_dbms_cypher__ip__blocklist: "0.0.0.0/0,::/0"

volumes:
  data:
