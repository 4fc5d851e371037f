package io.dorisgraph.internal.cypher.runtime;

import static java.util.Objects.requireNonNullElse;

import io.dorisgraph.internal.cypher.graph.Hop;
import io.dorisgraph.internal.cypher.value.CypherNode;
import java.util.List;
import java.util.stream.Stream;

/** Follows one relationship. */
public record Expansion(Link link) implements Operator {
  /** Gives each node of the graph. */
  public static Operator scan(int slot) {
    return Operator.forEachRow(run -> RowOperators.fill(run, run.graph.nodes(), slot));
  }

  /** Gives each node that a value is, or has in a list. */
  public static Operator seek(Evaluator nodes, int slot) {
    return RowOperators.unwind(
        run -> {
          Object value = nodes.of(run);
          return (value instanceof List<?> several ? several.stream() : Stream.ofNullable(value))
              .filter(CypherNode.class::isInstance)
              .distinct()
              .toList();
        },
        slot);
  }

  @Override
  public Rows open(Run run, Rows input) {
    Hop hop = link.open(run, link.direction());
    int slot = requireNonNullElse(link.slot(), -1);
    return new Rows() {
      private boolean hasStart;

      @Override
      public boolean next() {
        while (!hasStart || !hop.next()) {
          if (!input.next()) {
            return false;
          }
          hop.from(link.start(run), link.end(run));
          hasStart = true;
        }
        run.tick();
        if (!link.reaches()) {
          run.row[link.far()] = hop.far();
        }
        if (slot >= 0) {
          run.row[slot] = hop.relationship();
        }
        return true;
      }
    };
  }
}
