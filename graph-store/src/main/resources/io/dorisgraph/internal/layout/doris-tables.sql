CREATE TABLE IF NOT EXISTS entity_common (
  world_id VARCHAR(255) NOT NULL,
  instance_id VARCHAR(255) NOT NULL,
  object_type_id VARCHAR(255) NOT NULL,
  attributes VARIANT NULL,
  `status` VARCHAR(16) NOT NULL DEFAULT 'ACTIVE', -- added
  created_at DATETIME(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  updated_at DATETIME(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  created_by VARCHAR(255) NULL,
  `version` BIGINT NOT NULL DEFAULT '1',
  search_text STRING NULL, -- added
  attributes_exact STRING NULL, -- added
  attributes_vectors STRING NULL, -- added
  commit_no BIGINT NOT NULL DEFAULT '0', -- added
  INDEX by_label (object_type_id) USING INVERTED,
  INDEX by_text (search_text) USING INVERTED PROPERTIES ("parser" = "unicode", "support_phrase" = "true", "stopwords" = "none")
) UNIQUE KEY (world_id, instance_id)
DISTRIBUTED BY HASH (instance_id) BUCKETS ${buckets}
PROPERTIES ("replication_num" = "${replicas}", "enable_unique_key_merge_on_write" = "true"${colocation});

CREATE TABLE IF NOT EXISTS entity_edge (
  world_id VARCHAR(255) NOT NULL,
  source_id VARCHAR(255) NOT NULL,
  relation_type VARCHAR(255) NOT NULL,
  target_id VARCHAR(255) NOT NULL,
  edge_id VARCHAR(255) NOT NULL,
  source_type VARCHAR(255) NOT NULL,
  target_type VARCHAR(255) NOT NULL,
  `properties` VARIANT NULL,
  created_at DATETIME(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  created_by VARCHAR(255) NULL,
  properties_exact STRING NULL, -- added
  `status` VARCHAR(16) NOT NULL DEFAULT 'ACTIVE', -- added
  commit_no BIGINT NOT NULL DEFAULT '0', -- added
  INDEX by_target (target_id) USING INVERTED,
  INDEX by_label (relation_type) USING INVERTED
) UNIQUE KEY (world_id, source_id, relation_type, target_id, edge_id)
DISTRIBUTED BY HASH (source_id) BUCKETS ${buckets}
PROPERTIES ("replication_num" = "${replicas}", "enable_unique_key_merge_on_write" = "true", "bloom_filter_columns" = "edge_id"${colocation});

CREATE TABLE IF NOT EXISTS entity_event (
  instance_id VARCHAR(255) NOT NULL,
  world_id VARCHAR(255) NOT NULL,
  event_time DATETIME(6) NOT NULL,
  event_id VARCHAR(255) NOT NULL,
  object_type_id VARCHAR(255) NOT NULL,
  event_type VARCHAR(32) NOT NULL,
  before_state VARIANT NULL,
  after_state VARIANT NULL,
  changed_fields ARRAY<STRING> NULL,
  user_id VARCHAR(255) NULL,
  trace_id VARCHAR(255) NULL,
  element_kind VARCHAR(16) NOT NULL DEFAULT 'VERTEX', -- added
  source_id VARCHAR(255) NULL, -- added
  source_type VARCHAR(255) NULL, -- added
  target_id VARCHAR(255) NULL, -- added
  target_type VARCHAR(255) NULL, -- added
  before_exact STRING NULL, -- added
  after_exact STRING NULL, -- added
  before_vectors STRING NULL, -- added
  after_vectors STRING NULL, -- added
  before_commit_no BIGINT NULL, -- added
  commit_no BIGINT NOT NULL DEFAULT '0' -- added
) DUPLICATE KEY (instance_id, world_id, event_time)
AUTO PARTITION BY RANGE (date_trunc(event_time, 'month')) ()
DISTRIBUTED BY HASH (instance_id) BUCKETS ${buckets}
PROPERTIES ("replication_num" = "${replicas}");

CREATE TABLE IF NOT EXISTS graph_commit (
  commit_no BIGINT NOT NULL,
  world_id VARCHAR(255) NOT NULL,
  committed_at DATETIME(6) NOT NULL,
  nonce VARCHAR(64) NOT NULL,
  topics STRING NOT NULL,
  commit_action VARCHAR(16) NOT NULL,
  other_world_id VARCHAR(255) NULL,
  user_id VARCHAR(255) NULL,
  change_count BIGINT NOT NULL
) DUPLICATE KEY (commit_no)
DISTRIBUTED BY HASH (commit_no) BUCKETS 1
PROPERTIES ("replication_num" = "${replicas}");

CREATE TABLE IF NOT EXISTS graph_world (
  commit_no BIGINT NOT NULL,
  world_id VARCHAR(255) NOT NULL,
  dropped BIGINT NOT NULL,
  born_commit_no BIGINT NOT NULL,
  parent_id VARCHAR(255) NULL,
  fork_commit_no BIGINT NOT NULL,
  merge_commit_no BIGINT NOT NULL,
  kept_commit_no BIGINT NOT NULL,
  moved_commit_no BIGINT NOT NULL
) DUPLICATE KEY (commit_no)
DISTRIBUTED BY HASH (commit_no) BUCKETS 1
PROPERTIES ("replication_num" = "${replicas}");

CREATE TABLE IF NOT EXISTS graph_tag (
  commit_no BIGINT NOT NULL,
  world_id VARCHAR(255) NOT NULL,
  tag_name VARCHAR(255) NOT NULL,
  tagged_commit_no BIGINT NULL
) DUPLICATE KEY (commit_no)
DISTRIBUTED BY HASH (commit_no) BUCKETS 1
PROPERTIES ("replication_num" = "${replicas}");

CREATE TABLE IF NOT EXISTS graph_key (
  world_id VARCHAR(255) NOT NULL,
  commit_no BIGINT NOT NULL,
  element_kind VARCHAR(16) NOT NULL,
  property_key STRING NOT NULL,
  value_kind VARCHAR(32) NOT NULL
) DUPLICATE KEY (world_id, commit_no)
DISTRIBUTED BY HASH (world_id) BUCKETS 1
PROPERTIES ("replication_num" = "${replicas}");

CREATE TABLE IF NOT EXISTS graph_variable (
  world_id VARCHAR(255) NOT NULL,
  `name` VARCHAR(255) NOT NULL,
  value_plain STRING NOT NULL,
  value_exact STRING NULL
) UNIQUE KEY (world_id, `name`)
DISTRIBUTED BY HASH (world_id) BUCKETS 1
PROPERTIES ("replication_num" = "${replicas}", "enable_unique_key_merge_on_write" = "true");

CREATE TABLE IF NOT EXISTS graph_view (
  world_id VARCHAR(255) NOT NULL,
  view_name VARCHAR(255) NOT NULL,
  view_id VARCHAR(64) NOT NULL,
  view_path STRING NOT NULL,
  refresh_mode VARCHAR(64) NOT NULL,
  automatic BIGINT NOT NULL,
  table_name VARCHAR(64) NULL,
  commit_no BIGINT NULL,
  refreshed_millis BIGINT NULL,
  row_count BIGINT NULL,
  source_count BIGINT NULL,
  target_count BIGINT NULL,
  edge_count BIGINT NULL
) UNIQUE KEY (world_id, view_name)
DISTRIBUTED BY HASH (world_id) BUCKETS 1
PROPERTIES ("replication_num" = "${replicas}", "enable_unique_key_merge_on_write" = "true");

CREATE TABLE IF NOT EXISTS graph_index (
  commit_no BIGINT NOT NULL,
  world_id VARCHAR(255) NOT NULL,
  index_name VARCHAR(255) NOT NULL,
  index_type VARCHAR(16) NOT NULL,
  index_definition STRING NOT NULL
) DUPLICATE KEY (commit_no)
DISTRIBUTED BY HASH (commit_no) BUCKETS 1
PROPERTIES ("replication_num" = "${replicas}");

CREATE TABLE IF NOT EXISTS graph_position (
  position_name VARCHAR(255) NOT NULL,
  position_value BIGINT NOT NULL
) UNIQUE KEY (position_name)
DISTRIBUTED BY HASH (position_name) BUCKETS 1
PROPERTIES ("replication_num" = "${replicas}", "enable_unique_key_merge_on_write" = "true");

CREATE TABLE IF NOT EXISTS staged_vertex (
  world_id VARCHAR(255) NOT NULL,
  instance_id VARCHAR(255) NOT NULL,
  origin BIGINT NOT NULL,
  object_type_id VARCHAR(255) NULL,
  attributes VARIANT NULL,
  attributes_exact STRING NULL,
  attributes_vectors STRING NULL,
  search_text STRING NULL,
  `status` VARCHAR(16) NOT NULL,
  commit_no BIGINT NOT NULL,
  part_no BIGINT NOT NULL
) UNIQUE KEY (world_id, instance_id, origin)
DISTRIBUTED BY HASH (instance_id) BUCKETS ${buckets}
PROPERTIES ("replication_num" = "${replicas}", "enable_unique_key_merge_on_write" = "true");

CREATE TABLE IF NOT EXISTS staged_edge (
  world_id VARCHAR(255) NOT NULL,
  edge_id VARCHAR(255) NOT NULL,
  origin BIGINT NOT NULL,
  source_id VARCHAR(255) NULL,
  source_type VARCHAR(255) NULL,
  target_id VARCHAR(255) NULL,
  target_type VARCHAR(255) NULL,
  relation_type VARCHAR(255) NULL,
  `properties` VARIANT NULL,
  properties_exact STRING NULL,
  `status` VARCHAR(16) NOT NULL,
  commit_no BIGINT NOT NULL,
  part_no BIGINT NOT NULL
) UNIQUE KEY (world_id, edge_id, origin)
DISTRIBUTED BY HASH (edge_id) BUCKETS ${buckets}
PROPERTIES ("replication_num" = "${replicas}", "enable_unique_key_merge_on_write" = "true");

CREATE TABLE IF NOT EXISTS staged_row (
  world_id VARCHAR(255) NOT NULL,
  origin BIGINT NOT NULL,
  c1 STRING NULL,
  c2 STRING NULL,
  c3 STRING NULL,
  c4 STRING NULL,
  c5 STRING NULL,
  c6 STRING NULL,
  c7 STRING NULL,
  c8 STRING NULL,
  c9 STRING NULL,
  c10 STRING NULL,
  c11 STRING NULL,
  c12 STRING NULL,
  c13 STRING NULL,
  c14 STRING NULL,
  c15 STRING NULL,
  c16 STRING NULL,
  c17 STRING NULL,
  c18 STRING NULL,
  c19 STRING NULL,
  c20 STRING NULL
) UNIQUE KEY (world_id, origin)
DISTRIBUTED BY HASH (origin) BUCKETS ${buckets}
PROPERTIES ("replication_num" = "${replicas}", "enable_unique_key_merge_on_write" = "true");

CREATE TABLE IF NOT EXISTS graph_format (
  database_id VARCHAR(64) NOT NULL,
  `version` BIGINT NOT NULL,
  writers VARCHAR(16) NOT NULL,
  bucket_count BIGINT NOT NULL,
  replica_count BIGINT NOT NULL
) UNIQUE KEY (database_id)
DISTRIBUTED BY HASH (database_id) BUCKETS 1
PROPERTIES ("replication_num" = "${replicas}", "enable_unique_key_merge_on_write" = "true");
