package io.dorisgraph.internal.gremlin;

import io.dorisgraph.internal.columnar.DuckDbBatches;
import io.dorisgraph.internal.gremlin.step.StepKinds;
import io.dorisgraph.internal.gremlin.step.Steps;
import io.dorisgraph.internal.gremlin.translate.Translator;
import io.dorisgraph.internal.lowering.builder.LoweredQuery;
import io.dorisgraph.internal.lowering.shape.ListShape;
import io.dorisgraph.internal.lowering.shape.MapShape;
import io.dorisgraph.internal.lowering.shape.Part;
import io.dorisgraph.internal.lowering.shape.PathEntry;
import io.dorisgraph.internal.lowering.shape.PathShape;
import io.dorisgraph.internal.lowering.shape.Scalar;
import io.dorisgraph.internal.lowering.shape.Shape;
import io.dorisgraph.internal.options.Options;
import io.dorisgraph.internal.plan.Node;
import io.dorisgraph.internal.plan.Plan;
import io.dorisgraph.internal.plan.Trees;
import io.dorisgraph.internal.planner.NotInSqlException;
import io.dorisgraph.internal.settings.ExecutorPolicy;
import io.dorisgraph.internal.source.GraphSource;
import io.dorisgraph.internal.sql.connection.AssumptionFailed;
import io.dorisgraph.internal.sql.connection.Cursor;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.structure.Workspace;
import io.dorisgraph.internal.structure.WorldGraph;
import io.dorisgraph.internal.value.Kind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.jspecify.annotations.Nullable;

/**
 * A traversal that has begun as one statement, whose results are plain values, lists or maps of
 * them. Its rows come as the engine's batches, and no traverser is made of them.
 *
 * @param fields by their keys in the maps; null stands for a result that is no map
 * @param tokens the fields that stand for an element's id, label and ends, with their usual names
 */
public record ColumnarRead(
    Cursor cursor,
    Map<@Nullable String, Field> fields,
    Map<String, String> tokens,
    Expr bulk,
    GraphDialect dialect)
    implements AutoCloseable {

  private static final int FEW_ROWS = 10_000;

  /**
   * One value of a result, or one list.
   *
   * @param members each is a {@link Scalar}, if the field is flat
   */
  public record Field(List<Part> members, boolean isList, Expr present) {
    private static Field of(Part part, boolean isListed) {
      if (part.shape() instanceof PathShape path && !isListed) {
        return new Field(path.objects(), true, part.present());
      }
      return part.shape() instanceof ListShape list && !isListed
          ? new Field(list.members(), true, part.present())
          : new Field(List.of(part), isListed, part.present());
    }

    private boolean isFlat() {
      return members.stream().allMatch(member -> member.shape() instanceof Scalar);
    }
  }

  /** A copy of a traversal that is one statement. */
  private record Compiled(Traversal.Admin<?, ?> traversal, Fragment fragment, Shape shape) {}

  /** Starts a copy of a traversal that has not run. Empty if it must run itself after all. */
  public static Optional<ColumnarRead> start(Traversal.Admin<?, ?> given) {
    if (given.isLocked()
        || !(given.getGraph().orElse(null) instanceof WorldGraph graph)
        || !given.getSideEffects().isEmpty()
        || Steps.all(given).stream()
            .anyMatch(step -> StepKinds.writes(step) || StepKinds.callsService(step))
        || !Strategies.changeNoAnswer(given.getStrategies())
        || !Workspace.of(graph).givesBatches()) {
      return Optional.empty();
    }
    // The operators hold all their results, so they would give an export up half way.
    boolean isExport =
        isExport(Translator.translate(given, Steps.of(given)).plan())
            && Options.of(given).executor() != ExecutorPolicy.MEMORY;
    Traversal.Admin<?, ?> copy = given.clone();
    if (isExport) {
      Options.requireSql(copy);
    }
    Traversal.Admin<?, ?> spare = copy.clone();
    try {
      Compiled compiled = compile(copy);

      if (compiled == null) {
        return Optional.empty();
      }
      GraphSource source = compiled.fragment.source();
      ElementColumns columns =
          isExport ? ElementColumns.project(spare, compiled.shape, source) : ElementColumns.NONE;
      if (columns.isProjected()) {
        compiled = compile(spare);
      }
      ColumnarRead read =
          compiled == null || fields(compiled.shape, columns) == null
              ? null
              : run(compiled, columns);
      // A commit may have brought a key that the projection lacks.
      if (read != null && columns.isProjected() && !source.fits(Workspace.of(graph).keys())) {
        read.close();
        return Optional.empty();
      }
      return Optional.ofNullable(read);
    } catch (NotInSqlException | AssumptionFailed e) {
      return Optional.empty();
    }
  }

  @Override
  public void close() {
    cursor.close();
  }

  /** Whether it reads a table through, with at most one hop, and may give as many rows. */
  private static boolean isExport(Plan plan) {
    return plan.nodes().get(0) instanceof Node.Scan scan
        && scan.ids() == null
        && Trees.find(plan, Node.Expand.class).count() <= 1
        && Trees.find(plan, Node.Loop.class).findAny().isEmpty()
        && plan.nodes().stream().noneMatch(ColumnarRead::leavesFew);
  }

  private static boolean leavesFew(Node node) {
    return node instanceof Node.Aggregate
        || node instanceof Node.Group
        || node instanceof Node.GroupCount
        || (node instanceof Node.Limit limit
            && limit.end() >= 0
            && limit.end() - limit.start() <= FEW_ROWS);
  }

  private static @Nullable Compiled compile(Traversal.Admin<?, ?> traversal)
      throws NotInSqlException {
    traversal.applyStrategies();
    if (traversal.getSteps().size() != 1
        || !(traversal.getStartStep() instanceof SqlStartStep step)
        || step.fragment().isLookup()) {
      return null;
    }
    Shape shape =
        result(step.fragment().planSample(step.fragment().backend().store().dialect()).lowered());
    return shape == null ? null : new Compiled(traversal, step.fragment(), shape);
  }

  private static @Nullable Shape result(LoweredQuery query) {
    PathEntry last = query.entries().get(query.entries().size() - 1);
    return query.collected().isEmpty() && last.part().isCertain() ? last.shape() : null;
  }

  /** Null unless each field is a plain value, or a list of such. */
  private static @Nullable Map<@Nullable String, Field> fields(
      @Nullable Shape shape, ElementColumns columns) {
    // A lone value that is a map would give a column for each of its keys.
    if (shape == null
        || (shape instanceof Scalar lone
            && (lone.kinds().contains(Kind.MAP) || lone.kinds().contains(Kind.JSON)))) {
      return null;
    }
    Map<@Nullable String, Field> fields = new LinkedHashMap<>();
    if (shape instanceof MapShape map) {
      map.members().forEach((key, part) -> fields.put(key, Field.of(part, columns.isListed(key))));
    } else {
      fields.put(null, Field.of(Part.of(shape), false));
    }
    return fields.values().stream().allMatch(Field::isFlat) ? fields : null;
  }

  private static @Nullable ColumnarRead run(Compiled compiled, ElementColumns columns)
      throws NotInSqlException {
    Store store = compiled.fragment.backend().store();
    Results results =
        compiled.fragment.start(
            compiled.traversal,
            List.of(),
            (planned, source) ->
                store.reads().readBatches(planned.statement().get(), DuckDbBatches.READER));
    if (results == null) {
      return null;
    }
    // A commit may have changed the plan, or JDBC may have had to read it.
    Map<@Nullable String, Field> fields = fields(result(results.query), columns);
    if (fields == null
        || (results.cursor.first().isPresent() && results.cursor.batches().isEmpty())) {
      results.close();
      return null;
    }
    return new ColumnarRead(
        results.cursor, fields, columns.tokens(), results.query.bulk(), store.dialect());
  }
}
