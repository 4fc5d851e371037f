package io.dorisgraph.internal.process.pipeline;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Maps;
import io.dorisgraph.internal.process.shape.ElementShape;
import io.dorisgraph.internal.process.shape.Shape;
import io.dorisgraph.internal.process.shape.Unifier;
import io.dorisgraph.internal.process.shape.Unsupported;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Columns;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.plan.Project;
import io.dorisgraph.internal.sql.plan.Relation;
import io.dorisgraph.internal.sql.plan.SortKey;
import io.dorisgraph.internal.sql.plan.Union;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Forks of a pipeline, each of which sees many traversers at once, and their union. */
public final class Branches {
  private final Columns columns;
  private final List<Set<Column>> held;
  private final Set<Column> common;
  private final List<Map<Column, Expr>> values;
  private final Map<List<@Nullable Expr>, Column> united = new HashMap<>();

  private Branches(Columns columns, List<Pipeline> branches) {
    this.columns = columns;
    this.held = branches.stream().map(branch -> Set.copyOf(branch.relation().columns())).toList();
    this.common =
        branches.get(0).relation().columns().stream()
            .filter(column -> held.stream().allMatch(all -> all.contains(column)))
            .collect(ImmutableSet.toImmutableSet());
    this.values =
        branches.stream()
            .<Map<Column, Expr>>map(
                branch -> new LinkedHashMap<>(Maps.toMap(common, column -> column)))
            .toList();
  }

  /**
   * A fork with the traversers for which the condition holds. TinkerPop does not run a branch that
   * gets none, so there even a {@code count()} gives nothing.
   */
  public static Pipeline open(Pipeline pipeline, Expr condition) {
    Pipeline branch = pipeline.fork();
    branch.filter(condition);
    branch.share();
    branch.starts = Rejoin.distinctInputs(branch);
    return branch;
  }

  /**
   * Gives the target the traversers of all the branches: in an order, and then branch by branch.
   */
  public static void unite(Pipeline target, List<Pipeline> all, RowOrder first) {
    all.forEach(branch -> target.doubts.addAll(branch.doubts));
    List<Pipeline> live = all.stream().filter(branch -> !branch.isEmpty()).toList();
    if (live.size() > 1) {
      new Branches(target.columns(), live).union(target, live, first);
    } else {
      Pipeline only = live.isEmpty() ? all.get(0) : live.get(0);
      target.setRelation(only.relation(), only.bulk());
      target.setTrail(only.trail());
      target.setOrder(first.then(only.order()));
      target.payloads.clear();
      target.payloads.putAll(only.payloads);
    }
    target.setMayRepeat(true);
    target.setEmpty(live.isEmpty());
  }

  private void union(Pipeline target, List<Pipeline> branches, RowOrder first) {
    target.compilation.countJoin();
    Unifier unifier = new Unifier(this::unite);
    List<Trail> trails =
        IntStream.range(0, branches.size())
            .mapToObj(
                i ->
                    branches
                        .get(i)
                        .trail()
                        .mapShapes(shape -> isHeld(i, shape) ? shape : Elements.bare(shape)))
            .toList();
    target.setTrail(Trail.unify(trails, unifier));
    target.setOrder(order(branches, first));
    Expr bulk = unifier.value(branches, Pipeline::bulk);
    List<Relation> inputs =
        IntStream.range(0, branches.size())
            .<Relation>mapToObj(
                i -> new Project(branches.get(i).relation(), ImmutableMap.copyOf(values.get(i))))
            .toList();
    target.setRelation(new Union(inputs, inputs.get(0).columns()), bulk);
    target.payloads.values().removeIf(payload -> !common.contains(payload.plain()));
  }

  private RowOrder order(List<Pipeline> branches, RowOrder first) {
    Column number =
        (Column)
            unite(
                IntStream.range(0, branches.size()).<@Nullable Expr>mapToObj(Literal::of).toList());
    RowOrder order = first.then(RowOrder.looselyBy(Stream.of(number)));
    for (int i = 0; i < branches.size(); i++) {
      RowOrder own = branches.get(i).order();
      List<SortKey> keys = new ArrayList<>();
      int firm = 0;
      for (SortKey key : own.keys()) {
        if (!first.keys().contains(key)) {
          List<@Nullable Expr> alone =
              new ArrayList<>(
                  Collections.nCopies(branches.size(), Literal.nullOf(key.value().type())));
          alone.set(i, key.value());
          keys.add(new SortKey(unite(alone), key.descending()));
          firm = own.keys().indexOf(key) < own.firm() ? keys.size() : firm;
        }
      }
      order = order.then(new RowOrder(keys, firm));
    }
    return order;
  }

  private boolean isHeld(int branch, Shape shape) {
    return !(shape instanceof ElementShape element)
        || element.columns().allMatch(held.get(branch)::contains);
  }

  private Expr unite(List<@Nullable Expr> each) {
    Set<Expr> distinct = each.stream().flatMap(Stream::ofNullable).collect(Collectors.toSet());
    Expr any = distinct.iterator().next();
    // A column that no branch holds is the host's, and comes back when the child rejoins that.
    if (distinct.size() == 1
        && any.columns()
            .allMatch(
                column ->
                    common.contains(column)
                        || held.stream().noneMatch(all -> all.contains(column)))) {
      return any;
    }
    return united.computeIfAbsent(each, unused -> add(each, any.type()));
  }

  private Column add(List<@Nullable Expr> each, SqlType type) {
    Column column = columns.next(Pipeline.stem(type), type);
    for (int i = 0; i < each.size(); i++) {
      Expr value = requireNonNullElse(each.get(i), Literal.nullOf(type));
      if (!value.columns().allMatch(held.get(i)::contains)) {
        throw new Unsupported("only some of its branches keep their traversers' paths");
      }
      values.get(i).put(column, value);
    }
    return column;
  }
}
