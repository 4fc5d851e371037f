-- Rows that wait to be published: a large transaction's buffer, or a load. world_id names the stage.

CREATE TABLE scratch.main.staged_vertex (
  world_id         VARCHAR NOT NULL,
  instance_id      VARCHAR NOT NULL,
  object_type_id   VARCHAR,
  attributes       JSON,
  attributes_exact VARCHAR,
  attributes_vectors VARCHAR,
  search_text      VARCHAR,
  status           VARCHAR NOT NULL,
  commit_no        BIGINT NOT NULL,
  origin           BIGINT NOT NULL
);

CREATE TABLE scratch.main.staged_edge (
  world_id         VARCHAR NOT NULL,
  edge_id          VARCHAR NOT NULL,
  source_id        VARCHAR,
  source_type      VARCHAR,
  target_id        VARCHAR,
  target_type      VARCHAR,
  relation_type    VARCHAR,
  properties       JSON,
  properties_exact VARCHAR,
  status           VARCHAR NOT NULL,
  commit_no        BIGINT NOT NULL,
  origin           BIGINT NOT NULL
);
