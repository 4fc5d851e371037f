package io.dorisgraph.internal.cypher.planner;

import io.dorisgraph.internal.cypher.logical.Block;
import io.dorisgraph.internal.cypher.logical.Op;
import io.dorisgraph.internal.cypher.runtime.Expansion;
import io.dorisgraph.internal.cypher.runtime.Operator;
import io.dorisgraph.internal.cypher.runtime.OptionalMatch;
import io.dorisgraph.internal.cypher.runtime.PlanRead;
import io.dorisgraph.internal.cypher.runtime.Reachable;
import io.dorisgraph.internal.cypher.runtime.Run;
import io.dorisgraph.internal.cypher.runtime.ShortestPaths;
import io.dorisgraph.internal.cypher.runtime.Trails;
import io.dorisgraph.internal.cypher.value.Position;
import io.dorisgraph.internal.plan.GraphQuery;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * How a query would run.
 *
 * @param plans the graph plans of its patterns
 * @param others what Cypher's own operators do, each with the reason
 */
public record Outline(List<GraphQuery> plans, Map<String, String> others) {
  static Outline of(Block block, Run run) {
    List<MatchCompiler> patterns = new ArrayList<>();
    var unused = new BlockCompiler(new Evaluators(false, patterns::add), false).compile(block);
    Outline outline = new Outline(new ArrayList<>(), new LinkedHashMap<>());
    // Planning one may find more, within its predicates.
    for (int i = 0; i < patterns.size(); i++) {
      for (Operator operator : patterns.get(i).plan(run)) {
        outline.add(operator, patterns.get(i).at(), run);
      }
    }
    block.ops().stream()
        .filter(op -> !(op instanceof Op.Match))
        .forEach(
            op ->
                outline.others.put(
                    op.getClass().getSimpleName(),
                    "it follows Cypher's rules for values, on the rows that the plans give"));
    return outline;
  }

  private void add(Operator operator, Position at, Run run) {
    if (operator instanceof PlanRead read) {
      plans.add(read.sample(run));
    } else if (operator instanceof Trails
        || operator instanceof Reachable
        || operator instanceof ShortestPaths) {
      others.put("A variable length at " + at, "it is searched hop by hop");
    } else if (operator instanceof Expansion) {
      others.put("A hop at " + at, "it starts from nodes that the rows already have");
    } else if (!(operator instanceof OptionalMatch)) {
      others.put("A predicate at " + at, "no graph plan tests it as Cypher does");
    }
  }
}
