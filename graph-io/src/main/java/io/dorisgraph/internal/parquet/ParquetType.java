package io.dorisgraph.internal.parquet;

/** The types of the columns that {@link Parquet} writes, by DuckDB's names. */
public enum ParquetType {
  BOOLEAN,
  TINYINT,
  SMALLINT,
  INTEGER,
  BIGINT,
  FLOAT,
  DOUBLE,
  VARCHAR,
  UUID,
  TIMESTAMPTZ,
  /** Given in Base64. */
  BLOB,
  JSON
}
