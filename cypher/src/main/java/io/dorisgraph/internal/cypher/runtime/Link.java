package io.dorisgraph.internal.cypher.runtime;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.dorisgraph.internal.cypher.graph.Hop;
import io.dorisgraph.internal.cypher.value.CypherNode;
import io.dorisgraph.internal.cypher.value.CypherRelationship;
import io.dorisgraph.internal.plan.Direction;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A relationship of a pattern, as it is walked.
 *
 * @param reaches whether its far end is known already
 * @param slot where the relationship or the list of them goes, if anything reads that
 * @param isBackwards whether it is walked from right to left
 * @param tests what each relationship of a list must pass
 */
public record Link(
    int near,
    int far,
    boolean reaches,
    @Nullable Integer slot,
    Direction direction,
    Set<String> types,
    boolean isBackwards,
    List<Test> tests) {
  /** What a condition must give for a relationship in a slot, or for both its ends. */
  public record Test(int slot, Evaluator condition, boolean wanted, boolean isOfEnds) {
    private boolean passes(CypherRelationship relationship, Run run) {
      return isOfEnds
          ? holdsFor(relationship.start(), run) && holdsFor(relationship.end(), run)
          : holdsFor(relationship, run);
    }

    private boolean holdsFor(Object member, Run run) {
      run.row[slot] = member;
      return condition.of(run) instanceof Boolean result && result == wanted;
    }
  }

  Hop open(Run run, Direction way) {
    Hop hop = run.graph.hop(way, types);
    if (hop.holdsCursors()) {
      run.own(hop::close);
    }
    return hop;
  }

  CypherNode start(Run run) {
    return (CypherNode) requireNonNull(run.row[near]);
  }

  @Nullable CypherNode end(Run run) {
    return reaches ? (CypherNode) run.row[far] : null;
  }

  /** Moves the hop to its next relationship that passes the tests. */
  boolean advance(Hop hop, Run run) {
    while (hop.next()) {
      run.tick();
      if (passes(hop, run)) {
        return true;
      }
    }
    return false;
  }

  /** Takes the relationships in the order in which they were walked. */
  void show(Run run, CypherNode end, List<CypherRelationship> walked) {
    run.row[far] = end;
    if (slot != null) {
      run.row[slot] = List.copyOf(isBackwards ? Lists.reverse(walked) : walked);
    }
  }

  private boolean passes(Hop hop, Run run) {
    for (int i = 0; i < tests.size(); i++) {
      if (!tests.get(i).passes(hop.relationship(), run)) {
        return false;
      }
    }
    return true;
  }
}
