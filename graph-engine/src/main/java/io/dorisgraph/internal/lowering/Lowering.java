package io.dorisgraph.internal.lowering;

import io.dorisgraph.internal.lowering.builder.Binder;
import io.dorisgraph.internal.lowering.builder.Boundary;
import io.dorisgraph.internal.lowering.builder.LoweredQuery;
import io.dorisgraph.internal.lowering.builder.LoweringContext;
import io.dorisgraph.internal.lowering.builder.QueryOutput;
import io.dorisgraph.internal.lowering.builder.RelationBuilder;
import io.dorisgraph.internal.lowering.builder.StatementState;
import io.dorisgraph.internal.lowering.shape.Unsupported;
import io.dorisgraph.internal.plan.GraphQuery;
import io.dorisgraph.internal.plan.Node;
import io.dorisgraph.internal.source.GraphSource;
import io.dorisgraph.internal.sql.plan.Query;
import java.util.List;
import java.util.function.Function;

/** Lowers a whole graph query. */
public final class Lowering {
  private Lowering() {}

  /** The query for the traversers. The binder is told how the arguments were used. */
  public static LoweredQuery lower(GraphQuery query, LoweringContext context, Binder binder)
      throws DeclinedException {
    return lower(query, new StatementState(query, context, binder), QueryOutput::finish);
  }

  /**
   * The query that fills a view of a world, whose paths lead from a variable to the last vertex.
   */
  public static Query pairs(GraphQuery query, GraphSource source, String variable, String world)
      throws DeclinedException {
    LoweringContext context = new LoweringContext(source, Boundary.NONE, 1);
    return lower(
        query,
        new StatementState(query, context, new Binder(false)),
        builder -> QueryOutput.pairs(builder, variable, world));
  }

  private static <R> R lower(
      GraphQuery query, StatementState statement, Function<RelationBuilder, R> output)
      throws DeclinedException {
    RelationBuilder builder = new RelationBuilder(statement);
    List<Node> nodes = query.plan().nodes();
    int index = 0;
    try {
      for (; index < nodes.size(); index++) {
        NodeLowering.lower(builder, nodes.get(index));
      }
      return output.apply(builder);
    } catch (Unsupported e) {
      throw new DeclinedException(Math.min(index, nodes.size() - 1), e);
    }
  }
}
