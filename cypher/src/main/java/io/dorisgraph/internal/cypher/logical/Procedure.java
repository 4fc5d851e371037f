package io.dorisgraph.internal.cypher.logical;

import io.dorisgraph.internal.cypher.graph.Cursor;
import io.dorisgraph.internal.cypher.graph.CypherGraph;
import io.dorisgraph.internal.cypher.value.ValueType;
import io.dorisgraph.internal.value.Texts;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What CALL can name.
 *
 * @param required how many of the inputs must be given
 * @param outputs null if only its results show which fields they have
 */
public record Procedure(
    String name, List<Field> inputs, int required, @Nullable List<String> outputs, Body body) {

  /** An input, which also takes null. */
  public record Field(String name, Set<ValueType> types) {
    public String expectation() {
      return Texts.quote(name)
          + " takes "
          + types.stream().map(ValueType::withArticle).sorted().collect(Collectors.joining(" or "));
    }
  }

  /** Gives a map for each result. */
  public interface Body {
    Cursor<Map<String, ?>> call(CypherGraph graph, List<@Nullable Object> arguments);
  }
}
