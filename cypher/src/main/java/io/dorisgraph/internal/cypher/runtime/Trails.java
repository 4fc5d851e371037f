package io.dorisgraph.internal.cypher.runtime;

import io.dorisgraph.internal.cypher.graph.Hop;
import io.dorisgraph.internal.cypher.syntax.PatternPart;
import io.dorisgraph.internal.cypher.value.CypherNode;
import io.dorisgraph.internal.cypher.value.CypherRelationship;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows a relationship of variable length, along every way that takes no relationship twice. */
public record Trails(Link link, PatternPart.Length length) implements Operator {
  @Override
  public Rows open(Run run, Rows input) {
    List<Hop> hops = new ArrayList<>();
    return input.flatMap(() -> new Search(run, hops));
  }

  /** Depth first, with a hop for each depth. */
  final class Search implements Rows {
    /** Up to this length, looking through a trail is quicker than hashing. */
    private static final int SHORT = 16;

    private final Run run;
    private final List<Hop> hops;
    private final @Nullable CypherNode goal;
    private final List<CypherRelationship> trail = new ArrayList<>();
    private final Set<CypherRelationship> beyondShort = new HashSet<>();
    private @Nullable CypherNode start;

    /** The index of the deepest hop that is under way. */
    private int depth = -1;

    private boolean hasGoneAllTheWay;

    Search(Run run, List<Hop> hops) {
      this.run = run;
      this.hops = hops;
      this.start = link.start(run);
      this.goal = link.end(run);
    }

    /** Whether any trail has had the greatest length, wherever it has led. */
    boolean hasGoneAllTheWay() {
      return hasGoneAllTheWay;
    }

    @Override
    public boolean next() {
      CypherNode first = start;
      start = null;
      if (first != null && arrive(first)) {
        return true;
      }
      while (depth >= 0) {
        while (trail.size() > depth) {
          beyondShort.remove(trail.remove(trail.size() - 1));
        }
        Hop hop = hops.get(depth);
        if (!link.advance(hop, run)) {
          depth--;
        } else if (take(hop.relationship()) && arrive(hop.far())) {
          return true;
        }
      }
      return false;
    }

    private boolean take(CypherRelationship next) {
      for (int i = Math.min(trail.size(), SHORT) - 1; i >= 0; i--) {
        if (trail.get(i).equals(next)) {
          return false;
        }
      }
      return (trail.size() < SHORT || beyondShort.add(next)) && trail.add(next);
    }

    /** Readies the hop from a node, and says whether the trail to it is a result. */
    private boolean arrive(CypherNode node) {
      if (trail.size() < length.max()) {
        if (++depth == hops.size()) {
          hops.add(link.open(run, link.direction()));
        }
        hops.get(depth).from(node, null);
      } else {
        hasGoneAllTheWay = true;
      }
      boolean isResult = trail.size() >= length.min() && (goal == null || goal.equals(node));
      if (isResult) {
        link.show(run, node, trail);
      }
      return isResult;
    }
  }
}
