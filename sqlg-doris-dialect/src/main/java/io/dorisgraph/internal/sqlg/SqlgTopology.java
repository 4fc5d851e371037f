package io.dorisgraph.internal.sqlg;

import com.google.common.collect.Maps;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.collections4.set.ListOrderedSet;
import org.apache.commons.configuration2.BaseConfiguration;
import org.apache.commons.configuration2.Configuration;
import org.umlg.sqlg.structure.PropertyDefinition;
import org.umlg.sqlg.structure.PropertyType;
import org.umlg.sqlg.structure.SqlgGraph;
import org.umlg.sqlg.structure.topology.Schema;
import org.umlg.sqlg.structure.topology.VertexLabel;

/**
 * Tells Sqlg the labels. It can only declare one by making its table, so they are made in a
 * throwaway H2 database, and the real graph imports that schema as a foreign, read-only one.
 */
public final class SqlgTopology {
  static final String SCHEMA = "g";

  private SqlgTopology() {}

  public static void declare(LabelTables tables, SqlgGraph graph, GraphDialect dialect) {
    Configuration settings = new BaseConfiguration();
    settings.setProperty(SqlgGraph.JDBC_URL, "jdbc:h2:mem:" + UUID.randomUUID());
    settings.setProperty("jdbc.username", "SA");
    settings.setProperty("jdbc.password", "");
    try (SqlgGraph scratch = SqlgGraph.open(settings)) {
      Schema schema = scratch.getTopology().ensureSchemaExist(SCHEMA);
      Map<String, VertexLabel> vertices = new HashMap<>();
      tables
          .keys()
          .row(Entity.VERTEX)
          .forEach(
              (label, keys) ->
                  vertices.put(
                      label, schema.ensureVertexLabelExist(label, columns(keys), identifier())));
      tables
          .keys()
          .row(Entity.EDGE)
          .forEach(
              (label, keys) ->
                  tables
                      .ends()
                      .get(label)
                      .forEach(
                          ends ->
                              schema.ensureEdgeLabelExist(
                                  label,
                                  vertices.get(ends.source()),
                                  vertices.get(ends.target()),
                                  columns(keys),
                                  identifier())));
      scratch.tx().commit();
      graph.getTopology().importForeignSchemas(Set.of(schema));
      dialect.setPublicSchema(SCHEMA);
    }
  }

  private static Map<String, PropertyDefinition> columns(Map<String, PropertyType> keys) {
    Map<String, PropertyDefinition> columns =
        new LinkedHashMap<>(Maps.transformValues(keys, PropertyDefinition::of));
    Stream.of(LabelTables.IDENTIFIER, LabelTables.ID)
        .forEach(name -> columns.put(name, PropertyDefinition.of(PropertyType.STRING)));
    return columns;
  }

  private static ListOrderedSet<String> identifier() {
    return ListOrderedSet.listOrderedSet(new ArrayList<>(List.of(LabelTables.IDENTIFIER)));
  }
}
