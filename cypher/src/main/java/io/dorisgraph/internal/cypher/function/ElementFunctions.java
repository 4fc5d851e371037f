package io.dorisgraph.internal.cypher.function;

import static io.dorisgraph.internal.cypher.function.CypherFunction.Parameter.ANY;

import io.dorisgraph.internal.cypher.function.CypherFunction.Parameter;
import io.dorisgraph.internal.cypher.value.CypherDuration;
import io.dorisgraph.internal.cypher.value.CypherElement;
import io.dorisgraph.internal.cypher.value.CypherException;
import io.dorisgraph.internal.cypher.value.CypherNode;
import io.dorisgraph.internal.cypher.value.CypherPath;
import io.dorisgraph.internal.cypher.value.CypherRelationship;
import io.dorisgraph.internal.cypher.value.Labels;
import io.dorisgraph.internal.cypher.value.ValueType;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Functions of nodes, relationships, paths and maps. */
public final class ElementFunctions {
  /**
   * Makes a path of its first node, and of its relationships or lists of them. No query can name
   * it.
   */
  public static final String PATH = "a path";

  /** Whether two relationships, or lists of them, have none in common. */
  public static final String DISJOINT = "no relationship twice";

  /** True for a node. A variable of another type fails, where a pattern has it as a node. */
  public static final String IS_NODE = "a node in a pattern";

  private ElementFunctions() {}

  /** What a dot reads. */
  public static @Nullable Object property(@Nullable Object subject, String key) {
    if (subject instanceof CypherElement element) {
      return key.equals(CypherElement.ID_KEY) ? element.id() : element.property(key);
    } else if (subject == null) {
      return null;
    } else if (subject instanceof Map<?, ?> map) {
      return map.get(key);
    } else if (subject instanceof Temporal || subject instanceof CypherDuration) {
      return TemporalFields.read(subject, key);
    }
    throw CypherException.type("a property belongs to a node, a relationship or a map", subject);
  }

  /** Takes a map, a node or a relationship. */
  @SuppressWarnings("unchecked") // Cypher's maps have strings for keys.
  public static Map<String, @Nullable Object> properties(@Nullable Object subject) {
    if (subject instanceof Map) {
      return (Map<String, @Nullable Object>) subject;
    } else if (subject instanceof CypherElement element) {
      return element.properties();
    }
    throw CypherException.type("properties come from a map, a node or a relationship", subject);
  }

  static void define(Functions table) {
    Parameter element = Parameter.of(ValueType.ELEMENTS);
    Parameter node = Parameter.of(ValueType.NODE);
    Parameter relationship = Parameter.of(ValueType.RELATIONSHIP);
    Parameter path = Parameter.of(ValueType.PATH);
    Parameter keyed = Parameter.of(ValueType.NODE, ValueType.RELATIONSHIP, ValueType.MAP);
    List.of("id", "elementid")
        .forEach(
            name ->
                table.add(name, ValueType.STRING, in -> ((CypherElement) in.get(0)).id(), element));
    table.add("labels", ValueType.LIST, in -> Labels.split(((CypherNode) in.get(0)).label()), node);
    table.add(
        "type", ValueType.STRING, in -> ((CypherRelationship) in.get(0)).label(), relationship);
    table.add(
        "startnode", ValueType.NODE, in -> ((CypherRelationship) in.get(0)).start(), relationship);
    table.add(
        "endnode", ValueType.NODE, in -> ((CypherRelationship) in.get(0)).end(), relationship);
    table.add("properties", ValueType.MAP, in -> properties(in.get(0)), keyed);
    table.add("keys", ValueType.LIST, in -> List.copyOf(properties(in.get(0)).keySet()), keyed);
    table.add("nodes", ValueType.LIST, in -> ((CypherPath) in.get(0)).nodes(), path);
    table.add(
        "relationships", ValueType.LIST, in -> ((CypherPath) in.get(0)).relationships(), path);
    table.add(
        "length",
        ValueType.INTEGER,
        in -> (long) ((CypherPath) in.get(0)).relationships().size(),
        path);
    table.add("{…}", ValueType.MAP, ElementFunctions::projection, keyed, ANY, ANY);
    table.add(IS_NODE, ValueType.BOOLEAN, in -> true, node);
    table.add(
        DISJOINT,
        ValueType.BOOLEAN,
        in ->
            Collections.disjoint(
                relationships(in.all().subList(0, 1)), relationships(in.all().subList(1, 2))),
        ANY,
        ANY);
    table.addVariadic(
        PATH,
        ValueType.PATH,
        in ->
            CypherPath.from((CypherNode) in.get(0), relationships(in.all().subList(1, in.size()))),
        ANY);
  }

  private static Map<String, @Nullable Object> projection(Operands in) {
    Map<String, @Nullable Object> members =
        new LinkedHashMap<>(in.get(1).equals(true) ? properties(in.get(0)) : Map.of());
    members.putAll(properties(in.get(2)));
    return members;
  }

  private static List<CypherRelationship> relationships(List<?> links) {
    List<CypherRelationship> all = new ArrayList<>();
    for (Object link : links) {
      for (Object each : link instanceof List<?> several ? several : List.of(link)) {
        all.add((CypherRelationship) each);
      }
    }
    return all;
  }
}
