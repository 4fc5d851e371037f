package io.dorisgraph.internal.cypher.syntax;

import io.dorisgraph.internal.cypher.value.Position;
import java.util.List;

/** One list of clauses, or several that UNION joins. */
public record Query(List<List<Clause>> branches, boolean isDistinct, Position at) {
  static Query of(Clause... clauses) {
    return new Query(List.of(List.of(clauses)), false, clauses[0].at());
  }
}
