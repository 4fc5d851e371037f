package io.dorisgraph.internal.cypher.runtime;

import static java.util.Objects.requireNonNull;

import io.dorisgraph.internal.cypher.graph.Hop;
import io.dorisgraph.internal.cypher.syntax.PatternPart;
import io.dorisgraph.internal.cypher.value.CypherNode;
import io.dorisgraph.internal.cypher.value.CypherRelationship;
import io.dorisgraph.internal.plan.Direction;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Gives each node once that a relationship of variable length leads to, where nothing asks by how
 * many ways. The least length is 0 or 1.
 */
public record Reachable(Link link, PatternPart.Length length) implements Operator {
  /** How a node was first reached: after so many hops, of which this was the first. */
  private record Arrival(int hops, @Nullable CypherRelationship first) {}

  @Override
  public Rows open(Run run, Rows input) {
    Hop hop = link.open(run, link.direction());
    return input.flatMap(() -> new Search(run, hop));
  }

  /** Breadth first. */
  private final class Search implements Rows {
    private final Run run;
    private final Hop hop;
    private final CypherNode start;
    private final @Nullable CypherNode goal;
    private final Map<CypherNode, Arrival> reached = new HashMap<>();
    private final Queue<CypherNode> open = new ArrayDeque<>();
    private @Nullable Arrival current;
    private boolean hasGivenStart;
    private boolean isDone;
    private long bytes;

    Search(Run run, Hop hop) {
      this.run = run;
      this.hop = hop;
      this.start = link.start(run);
      this.goal = link.end(run);
      note(start, new Arrival(0, null));
    }

    @Override
    public boolean next() {
      for (CypherNode node = isDone ? null : find(); node != null; node = find()) {
        if (goal == null || goal.equals(node)) {
          run.row[link.far()] = node;
          isDone = goal != null;
          return true;
        }
      }
      run.free(bytes);
      return false;
    }

    private @Nullable CypherNode find() {
      if (length.min() == 0 && !hasGivenStart) {
        hasGivenStart = true;
        return start;
      }
      while (true) {
        while (current == null || !link.advance(hop, run)) {
          if (open.isEmpty()) {
            return null;
          }
          current = requireNonNull(reached.get(open.element()));
          hop.from(open.remove(), null);
        }
        CypherNode far = hop.far();
        Arrival known = reached.get(far);
        if (known == null) {
          note(
              far,
              new Arrival(
                  current.hops + 1, current.first == null ? hop.relationship() : current.first));
          return far;
        } else if (!hasGivenStart && closesCycle(current, known)) {
          hasGivenStart = true;
          return start;
        }
      }
    }

    private void note(CypherNode node, Arrival arrival) {
      reached.put(node, arrival);
      bytes += run.hold(node, 3);
      if (arrival.hops < length.max()) {
        open.add(node);
      }
    }

    /**
     * Without a direction, two ways that left the start by different relationships make a cycle
     * where they meet.
     */
    private boolean closesCycle(Arrival near, Arrival far) {
      if (link.direction() != Direction.BOTH) {
        return far.hops == 0;
      }
      CypherRelationship one = near.first == null ? hop.relationship() : near.first;
      CypherRelationship other = far.first == null ? hop.relationship() : far.first;
      return near.hops + far.hops == 0
          || (!one.equals(other) && near.hops + far.hops < length.max());
    }
  }
}
