package io.dorisgraph.internal.process.pipeline;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import io.dorisgraph.internal.process.shape.CollectionShape;
import io.dorisgraph.internal.process.shape.Container;
import io.dorisgraph.internal.process.shape.EntryShape;
import io.dorisgraph.internal.process.shape.Members;
import io.dorisgraph.internal.process.shape.Part;
import io.dorisgraph.internal.process.shape.Scalar;
import io.dorisgraph.internal.process.shape.Shape;
import io.dorisgraph.internal.process.shape.Unsupported;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.plan.Aggregate;
import io.dorisgraph.internal.sql.plan.Call;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Constants;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.FirstOfEach;
import io.dorisgraph.internal.sql.plan.Join;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.plan.Operator;
import io.dorisgraph.internal.sql.plan.Relation;
import io.dorisgraph.internal.sql.plan.Shared;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes one new traverser of all those in each scope. */
public final class Reductions {

  private Reductions() {}

  /** Makes ready for a step that reduces. It comes before the step reads anything of the rows. */
  public static void begin(Pipeline pipeline) {
    if (pipeline.memory().isPresent()) {
      throw new Unsupported("it reduces the traversers of a loop");
    }
    Doubts.drain(pipeline);
    pipeline.detach();
  }

  /** Computes the aggregates. Where there was no input, all are NULL, though a count may be 0. */
  public static void aggregate(Pipeline pipeline, ImmutableMap<Column, Call> aggregates) {
    List<Column> scope = pipeline.scope;
    Relation totals = new Aggregate(pipeline.relation(), scope, aggregates);
    restart(pipeline);
    Pipeline host = pipeline.host();
    if (scope.isEmpty() && host.relation().equals(Constants.UNIT)) {
      host.setRelation(totals, host.bulk());
    } else {
      Keyed keyed =
          Keyed.of(
              totals, scope, Maps.toMap(aggregates.keySet(), column -> column), host.columns());
      host.join(Join.Type.LOOKUP, keyed.rows(), keyed.matches());
    }
  }

  /** Keeps the object of the first traverser, if there is one. */
  public static void keepFirst(Pipeline pipeline) {
    Part first = Rejoin.first(pipeline);
    pipeline.setTrail(Trail.start(pipeline.compilation.initialSack, true));
    pipeline.filter(first.present());
    pipeline.moveTo(first.shape());
  }

  /** Collects the current objects. */
  public static void collect(Pipeline pipeline, Container container) {
    collect(pipeline, container, members(pipeline, pipeline.scope, pipeline.current()));
  }

  /** Counts the traversers for each key. Two keys are the same if what is compared of them is. */
  public static void countBy(Pipeline pipeline, Shape key, Shape compared) {
    Shape bare = key.mapShapes(Elements::bare);
    List<Column> keys = groupKeys(pipeline, compared);
    Set<Column> dependents = Elements.dependents(pipeline, compared).collect(Collectors.toSet());
    List<Column> others = bare.columns().filter(column -> !keys.contains(column)).toList();
    Column count = pipeline.columns().next("count", SqlType.INTEGER);
    if (!dependents.containsAll(others)) {
      group(
          pipeline,
          key,
          compared,
          group -> {
            aggregate(group, ImmutableMap.of(count, Exprs.total(group.bulk())));
            return Scalar.ofLong(count);
          });
      return;
    }
    ImmutableMap<Column, Call> aggregates =
        ImmutableMap.<Column, Call>builder()
            .putAll(Maps.toMap(others, column -> Exprs.apply(Operator.MIN, column)))
            .put(count, Exprs.total(pipeline.bulk()))
            .buildOrThrow();
    Relation entries = Shared.of(new Aggregate(pipeline.relation(), keys, aggregates));
    collect(
        pipeline,
        Container.MAP,
        new Members(
            entries,
            pipeline.scope,
            new EntryShape(bare, Scalar.ofLong(count)),
            Literal.ONE,
            List.of()));
  }

  /**
   * Groups the traversers by the key. The function is given a pipeline whose scope is one group,
   * and must leave at most one row for each.
   */
  public static void group(
      Pipeline pipeline, Shape key, Shape compared, Function<Pipeline, Shape> value) {
    // The key's columns stand for the whole group, so they must not be those of any one traverser.
    Map<Expr, Expr> copies = new HashMap<>();
    UnaryOperator<Expr> copy =
        part ->
            part instanceof Literal
                ? part
                : copies.computeIfAbsent(part, unused -> pipeline.column("key", part));
    Shape name = key.mapShapes(Elements::bare).mapValues(copy);
    Shape sameness = compared.mapShapes(Elements::bare).mapValues(copy);
    List<Column> keys = groupKeys(pipeline, sameness);
    Pipeline groups = pipeline.fork();
    groups.scope = keys;
    groups.starts =
        Shared.of(
            new FirstOfEach(
                groups.relation(),
                keys,
                Elements.dependents(groups, sameness).collect(Collectors.toSet()),
                List.of(),
                Stream.concat(keys.stream(), name.columns()).distinct().toList(),
                pipeline.columns().next("place", SqlType.INTEGER)));
    Shape entry = new EntryShape(name, value.apply(groups));
    Doubts.giveUp(groups);
    collect(pipeline, Container.MAP, members(groups, pipeline.scope, entry));
  }

  /** Starts again from one row for each input, with a traverser that has no past. */
  public static void restart(Pipeline pipeline) {
    pipeline.rewind();
    pipeline.setTrail(Trail.start(pipeline.compilation.initialSack, true));
  }

  /** The scope, and columns that are all the same just where the objects are equal. */
  static List<Column> groupKeys(Pipeline pipeline, Shape shape) {
    List<Column> keys =
        Stream.concat(
                pipeline.scope.stream(),
                shape.identity().toList().stream().map(pipeline::store).flatMap(Expr::columns))
            .distinct()
            .toList();
    // Without a key, no input at all would still make a group.
    return keys.isEmpty() ? List.of(pipeline.column("same", Literal.ONE)) : keys;
  }

  private static Members members(Pipeline pipeline, List<Column> owner, Shape member) {
    Set<Column> held = Set.copyOf(pipeline.relation().columns());
    Shape carried =
        member.mapShapes(
            shape -> shape.columns().allMatch(held::contains) ? shape : Elements.bare(shape));
    return new Members(pipeline.share(), owner, carried, pipeline.bulk(), pipeline.order().keys());
  }

  private static void collect(Pipeline pipeline, Container container, Members members) {
    restart(pipeline);
    pipeline.moveTo(new CollectionShape(container, List.copyOf(members.owner()), members));
  }
}
