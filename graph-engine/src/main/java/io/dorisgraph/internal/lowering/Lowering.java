package io.dorisgraph.internal.lowering;

import io.dorisgraph.internal.lowering.builder.Binder;
import io.dorisgraph.internal.lowering.builder.LoweredQuery;
import io.dorisgraph.internal.lowering.builder.LoweringContext;
import io.dorisgraph.internal.lowering.builder.QueryOutput;
import io.dorisgraph.internal.lowering.builder.RelationBuilder;
import io.dorisgraph.internal.lowering.builder.StatementState;
import io.dorisgraph.internal.lowering.shape.Unsupported;
import io.dorisgraph.internal.plan.GraphQuery;
import io.dorisgraph.internal.plan.Node;
import java.util.List;

/** Lowers a whole graph query. */
public final class Lowering {
  /**
   * The most ids at which one statement starts. Doris spells out each constant row as a SELECT of
   * its own.
   */
  public static final int MAX_IDS = 2_000;

  private Lowering() {}

  /** The query for the traversers. The binder is told how the arguments were used. */
  public static LoweredQuery lower(GraphQuery query, LoweringContext context, Binder binder)
      throws DeclinedException {
    RelationBuilder builder = new RelationBuilder(new StatementState(query, context, binder));
    List<Node> nodes = query.plan().nodes();
    lower(builder, nodes, 0, nodes.size());
    try {
      return QueryOutput.finish(builder);
    } catch (Unsupported e) {
      throw new DeclinedException(nodes.size() - 1, e);
    }
  }

  /** Lowers the nodes from one index up to another. */
  static void lower(RelationBuilder builder, List<Node> nodes, int start, int end)
      throws DeclinedException {
    for (int index = start; index < end; index++) {
      try {
        NodeLowering.lower(builder, nodes.get(index));
      } catch (Unsupported e) {
        throw new DeclinedException(index, e);
      }
    }
  }
}
