package io.dorisgraph.internal.cypher.host;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import io.dorisgraph.internal.cypher.graph.Cursor;
import io.dorisgraph.internal.cypher.logical.Procedure;
import io.dorisgraph.internal.cypher.value.CypherException;
import io.dorisgraph.internal.cypher.value.Labels;
import io.dorisgraph.internal.cypher.value.ValueType;
import io.dorisgraph.internal.row.Entity;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What CALL can name: the services, and the few procedures with which tools ask for a graph's
 * labels and keys.
 */
public final class Procedures {
  /** A service that Gremlin calls on an element takes that first, and then its parameters. */
  private static final ImmutableList<Procedure.Field> INPUTS =
      ImmutableList.of(
          new Procedure.Field(
              "first", Set.of(ValueType.MAP, ValueType.NODE, ValueType.RELATIONSHIP)),
          new Procedure.Field("parameters", Set.of(ValueType.MAP)));

  private Procedures() {}

  /** Takes the names of the services. */
  public static List<Procedure> all(List<String> services) {
    return Stream.concat(services.stream().map(Procedures::ofService), ofSchema().stream())
        .toList();
  }

  private static Procedure ofService(String name) {
    return new Procedure(
        name,
        INPUTS,
        0,
        null,
        (graph, arguments) -> {
          Object first = Iterables.getFirst(arguments, Map.of());
          if (first instanceof Map && arguments.size() > 1) {
            throw CypherException.argument(name + " takes one map of parameters");
          }
          return first == null
              ? () -> null
              : first instanceof Map
                  ? ((StoredGraph) graph).call(name, null, first)
                  : ((StoredGraph) graph).call(name, first, Iterables.get(arguments, 1, null));
        });
  }

  private static List<Procedure> ofSchema() {
    return List.of(
        names(
            "db.labels",
            "label",
            label ->
                "vertex".equals(label.get("kind"))
                    ? Labels.split(String.valueOf(label.get("label")))
                    : List.of()),
        names(
            "db.relationshipTypes",
            "relationshipType",
            label -> "edge".equals(label.get("kind")) ? List.of(label.get("label")) : List.of()),
        new Procedure(
            "db.propertyKeys",
            List.of(),
            0,
            List.of("propertyKey"),
            (graph, arguments) ->
                column(
                    "propertyKey",
                    Stream.of(Entity.values())
                        .flatMap(entity -> graph.statistics().keys().keys(entity).stream()))));
  }

  private static Procedure names(
      String name, String column, Function<Map<String, ?>, List<?>> ofLabel) {
    return new Procedure(
        name,
        List.of(),
        0,
        List.of(column),
        (graph, arguments) -> {
          try (Cursor<Map<String, ?>> labels =
              ((StoredGraph) graph).call("dorisgraph.schema", null, null)) {
            return column(
                column,
                Stream.generate(labels::next)
                    .takeWhile(Objects::nonNull)
                    .flatMap(label -> ofLabel.apply(label).stream()));
          }
        });
  }

  private static Cursor<Map<String, ?>> column(String name, Stream<?> values) {
    return Cursor.of(
        values
            .map(String::valueOf)
            .distinct()
            .sorted()
            .map(value -> Map.of(name, value))
            .toList()
            .iterator());
  }
}
