package io.dorisgraph.internal.sql.dialect;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import java.sql.Array;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.Types;
import java.util.List;
import java.util.ListIterator;
import java.util.Set;
import org.apache.commons.lang3.tuple.Triple;
import org.umlg.sqlg.sql.dialect.BaseSqlDialect;
import org.umlg.sqlg.structure.PropertyType;
import org.umlg.sqlg.structure.SchemaTable;
import org.umlg.sqlg.structure.SqlgGraph;

/**
 * The part of Sqlg's dialect that concerns a table per label. The shared tables have no such
 * tables, keys or sequences, so everything that would make or change one is refused.
 */
abstract class SharedTablesDialect extends BaseSqlDialect {
  private static final ImmutableMap<PropertyType, Integer> JDBC_TYPES =
      ImmutableMap.of(
          PropertyType.BOOLEAN, Types.BOOLEAN,
          PropertyType.INTEGER, Types.INTEGER,
          PropertyType.LONG, Types.BIGINT,
          PropertyType.DOUBLE, Types.DOUBLE,
          PropertyType.STRING, Types.VARCHAR);

  private volatile String publicSchema = "public";

  /** Where Sqlg looks for a label that names no schema. */
  @Override
  public String getPublicSchema() {
    return publicSchema;
  }

  /** Sqlg can import any schema but its public one, so that one is named only after the import. */
  public void setPublicSchema(String name) {
    publicSchema = name;
  }

  @Override
  public boolean supportsType(PropertyType type) {
    return JDBC_TYPES.containsKey(type);
  }

  @Override
  public int[] propertyTypeToJavaSqlType(PropertyType type) {
    return new int[] {requireNonNull(JDBC_TYPES.get(type), type.name())};
  }

  @Override
  public String valueToValuesString(PropertyType type, Object value) {
    return toRDBSStringLiteral(type, value);
  }

  @Override
  public Set<String> getInternalSchemas() {
    return Set.of("information_schema");
  }

  @Override
  public Set<String> getSpacialRefTable() {
    return Set.of();
  }

  @Override
  public List<String> getGisSchemas() {
    return List.of();
  }

  @Override
  public boolean supportsBulkWithinOut() {
    return false;
  }

  /** The schema that Sqlg imports its labels from is in no database. */
  @Override
  public boolean schemaExists(DatabaseMetaData metadata, String schema) {
    return true;
  }

  @Override
  public boolean canUserCreateSchemas(SqlgGraph graph) {
    return false;
  }

  @Override
  public boolean isSystemIndex(String name) {
    return false;
  }

  @Override
  public void validateProperty(Object key, Object value) {
    throw noTablePerLabel();
  }

  @Override
  public PropertyType sqlTypeToPropertyType(
      SqlgGraph graph,
      String schema,
      String table,
      String column,
      int sqlType,
      String typeName,
      ListIterator<Triple<String, Integer, String>> metadata) {
    throw noTablePerLabel();
  }

  @Override
  public PropertyType sqlArrayTypeNameToPropertyType(
      String typeName,
      SqlgGraph graph,
      String schema,
      String table,
      String column,
      ListIterator<Triple<String, Integer, String>> metadata) {
    throw noTablePerLabel();
  }

  @Override
  public String[] propertyTypeToSqlDefinition(PropertyType type) {
    throw noTablePerLabel();
  }

  @Override
  public String getPrimaryKeyType() {
    throw noTablePerLabel();
  }

  @Override
  public String getAutoIncrementPrimaryKeyConstruct() {
    throw noTablePerLabel();
  }

  @Override
  public String getForeignKeyTypeDefinition() {
    throw noTablePerLabel();
  }

  @Override
  public String getArrayDriverType(PropertyType type) {
    throw noTablePerLabel();
  }

  @Override
  public Object convertArray(PropertyType type, Array array) {
    throw noTablePerLabel();
  }

  @Override
  public void setArray(PreparedStatement statement, int index, PropertyType type, Object[] values) {
    throw noTablePerLabel();
  }

  @Override
  public String existIndexQuery(SchemaTable table, String prefix, String index) {
    throw noTablePerLabel();
  }

  @Override
  public void lockTable(SqlgGraph graph, SchemaTable table, String prefix) {
    throw noTablePerLabel();
  }

  @Override
  public void alterSequenceCacheSize(
      SqlgGraph graph, SchemaTable table, String sequence, int size) {
    throw noTablePerLabel();
  }

  @Override
  public long nextSequenceVal(SqlgGraph graph, SchemaTable table, String prefix) {
    throw noTablePerLabel();
  }

  @Override
  public long currSequenceVal(SqlgGraph graph, SchemaTable table, String prefix) {
    throw noTablePerLabel();
  }

  @Override
  public String sequenceName(SqlgGraph graph, SchemaTable table, String prefix) {
    throw noTablePerLabel();
  }

  @Override
  public String afterCreateTemporaryTableStatement() {
    throw noTablePerLabel();
  }

  @Override
  public List<String> sqlgTopologyCreationScripts() {
    throw noTablePerLabel();
  }

  @Override
  public String sqlgAddIndexEdgeSequenceColumn() {
    throw noTablePerLabel();
  }

  @Override
  public String sqlgCreateTopologyGraph() {
    throw noTablePerLabel();
  }

  private static UnsupportedOperationException noTablePerLabel() {
    return new UnsupportedOperationException("Sqlg cannot make or change the shared entity tables");
  }
}
