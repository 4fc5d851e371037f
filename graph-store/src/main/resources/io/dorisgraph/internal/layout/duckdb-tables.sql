-- Format 1. docs/storage.md explains the columns.
-- The sequencer keeps ids unique, as it must on Doris. A composite primary key would double the
-- index space, and DuckDB never uses one for a look-up.

CREATE TABLE IF NOT EXISTS entity_common (
  world_id         VARCHAR NOT NULL,
  instance_id      VARCHAR NOT NULL,
  object_type_id   VARCHAR NOT NULL,
  attributes       JSON,
  status           VARCHAR NOT NULL DEFAULT 'ACTIVE',
  created_at       TIMESTAMP,
  updated_at       TIMESTAMP,
  created_by       VARCHAR,
  version          BIGINT NOT NULL DEFAULT 1,
  search_text      VARCHAR,
  attributes_exact VARCHAR,
  attributes_vectors VARCHAR,
  commit_no        BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX IF NOT EXISTS entity_common_by_id ON entity_common (instance_id);

CREATE TABLE IF NOT EXISTS entity_edge (
  world_id         VARCHAR NOT NULL,
  edge_id          VARCHAR NOT NULL,
  source_id        VARCHAR NOT NULL,
  source_type      VARCHAR NOT NULL,
  target_id        VARCHAR NOT NULL,
  target_type      VARCHAR NOT NULL,
  relation_type    VARCHAR NOT NULL,
  properties       JSON,
  created_at       TIMESTAMP,
  created_by       VARCHAR,
  properties_exact VARCHAR,
  status           VARCHAR NOT NULL DEFAULT 'ACTIVE',
  commit_no        BIGINT NOT NULL DEFAULT 0
);
-- DuckDbIndexes makes the indexes of this table.

CREATE TABLE IF NOT EXISTS entity_event (
  world_id         VARCHAR NOT NULL,
  event_id         VARCHAR NOT NULL,
  instance_id      VARCHAR NOT NULL,
  object_type_id   VARCHAR NOT NULL,
  event_type       VARCHAR NOT NULL,
  before_state     JSON,
  after_state      JSON,
  changed_fields   VARCHAR[],
  event_time       TIMESTAMP NOT NULL,
  user_id          VARCHAR,
  trace_id         VARCHAR,
  element_kind     VARCHAR NOT NULL DEFAULT 'VERTEX',
  source_id        VARCHAR,
  source_type      VARCHAR,
  target_id        VARCHAR,
  target_type      VARCHAR,
  before_exact     VARCHAR,
  after_exact      VARCHAR,
  before_vectors   VARCHAR,
  after_vectors    VARCHAR,
  before_commit_no BIGINT,
  commit_no        BIGINT NOT NULL DEFAULT 0
);

CREATE TABLE IF NOT EXISTS graph_format (
  database_id   VARCHAR PRIMARY KEY,
  version       BIGINT NOT NULL,
  writers       VARCHAR NOT NULL,
  bucket_count  BIGINT NOT NULL,
  replica_count BIGINT NOT NULL
);

CREATE TABLE IF NOT EXISTS graph_world (
  commit_no       BIGINT NOT NULL,
  world_id        VARCHAR NOT NULL,
  dropped         BIGINT NOT NULL,
  born_commit_no  BIGINT NOT NULL,
  parent_id       VARCHAR,
  fork_commit_no  BIGINT NOT NULL,
  merge_commit_no BIGINT NOT NULL,
  kept_commit_no  BIGINT NOT NULL,
  moved_commit_no BIGINT NOT NULL
);

CREATE TABLE IF NOT EXISTS graph_tag (
  commit_no        BIGINT NOT NULL,
  world_id         VARCHAR NOT NULL,
  tag_name         VARCHAR NOT NULL,
  tagged_commit_no BIGINT
);

CREATE TABLE IF NOT EXISTS graph_commit (
  commit_no      BIGINT NOT NULL,
  world_id       VARCHAR NOT NULL,
  committed_at   TIMESTAMP NOT NULL,
  nonce          VARCHAR NOT NULL,
  topics         VARCHAR NOT NULL,
  commit_action  VARCHAR NOT NULL,
  other_world_id VARCHAR,
  user_id        VARCHAR,
  change_count   BIGINT NOT NULL
);

CREATE TABLE IF NOT EXISTS graph_key (
  world_id     VARCHAR NOT NULL,
  element_kind VARCHAR NOT NULL,
  property_key VARCHAR NOT NULL,
  value_kind   VARCHAR NOT NULL,
  commit_no    BIGINT NOT NULL
);

CREATE TABLE IF NOT EXISTS graph_variable (
  world_id    VARCHAR NOT NULL,
  name        VARCHAR NOT NULL,
  value_plain VARCHAR NOT NULL,
  value_exact VARCHAR,
  PRIMARY KEY (world_id, name)
);

CREATE TABLE IF NOT EXISTS graph_view (
  world_id         VARCHAR NOT NULL,
  view_name        VARCHAR NOT NULL,
  view_id          VARCHAR NOT NULL,
  view_path        VARCHAR NOT NULL,
  refresh_mode     VARCHAR NOT NULL,
  automatic        BIGINT NOT NULL,
  table_name       VARCHAR,
  commit_no        BIGINT,
  refreshed_millis BIGINT,
  row_count        BIGINT,
  source_count     BIGINT,
  target_count     BIGINT,
  edge_count       BIGINT,
  PRIMARY KEY (world_id, view_name)
);

CREATE TABLE IF NOT EXISTS graph_index (
  commit_no        BIGINT NOT NULL,
  world_id         VARCHAR NOT NULL,
  index_name       VARCHAR NOT NULL,
  index_type       VARCHAR NOT NULL,
  index_definition VARCHAR NOT NULL
);

CREATE TABLE IF NOT EXISTS graph_position (
  position_name  VARCHAR PRIMARY KEY,
  position_value BIGINT NOT NULL
);
