package io.dorisgraph.internal.process.pipeline;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.dorisgraph.internal.process.shape.ListShape;
import io.dorisgraph.internal.process.shape.Part;
import io.dorisgraph.internal.process.shape.PathShape;
import io.dorisgraph.internal.process.shape.Scalar;
import io.dorisgraph.internal.process.shape.Shape;
import io.dorisgraph.internal.process.shape.Stop;
import io.dorisgraph.internal.process.shape.Unifier;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Literal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a traverser holds.
 *
 * @param past the path before the current object, if the statement keeps track of it
 * @param here the current object, which is absent only before the first step
 * @param bindings the last object under each label
 * @param cameFrom the vertex that a hop has left, while the edge that it took is the current object
 * @param loops those of the {@code repeat()}s that the traverser is in, outermost first
 * @param simple how many objects at the start of the path are known to differ
 * @param reborn whether a step such as {@code count()} has made the traverser anew
 */
public record Trail(
    List<Stop> past,
    Stop here,
    ImmutableMap<String, Part> bindings,
    @Nullable Scalar sack,
    @Nullable Column cameFrom,
    List<Loop> loops,
    int simple,
    boolean reborn) {

  /** How often a traverser has been through a {@code repeat()}. */
  public record Loop(@Nullable String name, int count) {}

  static Trail start(@Nullable Scalar sack, boolean reborn) {
    Stop nowhere =
        new Stop(new Part(Scalar.NULL, Literal.FALSE), ImmutableMap.of(), ImmutableSet.of(0));
    return new Trail(List.of(), nowhere, ImmutableMap.of(), sack, null, List.of(), 0, reborn);
  }

  public List<Stop> path() {
    return ImmutableList.<Stop>builder().addAll(past).add(here).build();
  }

  public Trail withSack(Scalar value) {
    return new Trail(past, here, bindings, value, cameFrom, loops, simple, reborn);
  }

  public Trail comingFrom(Column vertexId) {
    return new Trail(past, here, bindings, sack, vertexId, loops, simple, reborn);
  }

  public Trail withLoops(List<Loop> others) {
    return new Trail(past, here, bindings, sack, cameFrom, List.copyOf(others), simple, reborn);
  }

  public Trail knownSimple() {
    return new Trail(past, here, bindings, sack, cameFrom, loops, past.size() + 1, reborn);
  }

  /** Binds a name without labelling the path. */
  public Trail bind(String name, Shape shape) {
    return new Trail(
        past, here, plus(bindings, name, Part.of(shape)), sack, cameFrom, loops, simple, reborn);
  }

  /** The same traverser, in the rows where its current object is known to have this shape. */
  public Trail narrowedTo(Shape shape) {
    return at(here.with(Part.of(shape)));
  }

  Trail label(String label) {
    return bind(label, here.shape())
        .at(new Stop(here.part(), plus(here.labels(), label, Literal.TRUE), here.positions()));
  }

  Trail moveTo(Shape shape, boolean tracksPath) {
    boolean leaves = tracksPath && here.part().isCertain();
    Stop next =
        new Stop(
            Part.of(shape),
            ImmutableMap.of(),
            here.positions().stream()
                .map(position -> leaves ? position + 1 : position)
                .collect(ImmutableSet.toImmutableSet()));
    return new Trail(leaves ? path() : past, next, bindings, sack, null, loops, simple, reborn);
  }

  /** What a child must be given of the traverser. */
  List<Shape> needed(Needs needs, boolean current) {
    List<Part> parts =
        new ArrayList<>(Maps.filterKeys(bindings, needs.labels()::contains).values());
    List<Expr> others = new ArrayList<>(here.labels().values());
    if (current || needs.path()) {
      parts.add(here.part());
      Stream.ofNullable(cameFrom).forEach(others::add);
    }
    if (needs.sack() && sack != null) {
      parts.add(Part.of(sack));
    }
    return List.of(
        new ListShape(parts),
        new PathShape(needs.path() ? past : List.of()),
        new ListShape(Lists.transform(others, value -> new Part(Scalar.NULL, value))));
  }

  Trail mapShapes(UnaryOperator<Shape> function) {
    UnaryOperator<Shape> deep = shape -> shape.mapShapes(function);
    return new Trail(
        past.stream().map(stop -> stop.map(deep, value -> value)).toList(),
        here.map(deep, value -> value),
        ImmutableMap.copyOf(Maps.transformValues(bindings, part -> part.map(deep, value -> value))),
        sack,
        cameFrom,
        loops,
        simple,
        reborn);
  }

  /** One trail for the traversers of several branches. */
  static Trail unify(List<Trail> trails, Unifier unifier) {
    Trail first = trails.get(0);
    Set<String> labels =
        trails.stream()
            .flatMap(trail -> trail.bindings.keySet().stream())
            .collect(ImmutableSet.toImmutableSet());
    return new Trail(
        unifier.paths(Unifier.each(trails, Trail::past)),
        unifier.stops(trails, Trail::here),
        Maps.toMap(
            labels, label -> unifier.parts(trails, (Trail trail) -> trail.bindings.get(label))),
        trails.stream().allMatch(trail -> trail.sack != null)
            ? (Scalar) unifier.shapes(Unifier.<Trail, Shape>each(trails, Trail::sack))
            : null,
        trails.stream().allMatch(trail -> trail.cameFrom != null)
            ? (Column) unifier.value(trails, Trail::cameFrom)
            : null,
        trails.stream().allMatch(trail -> trail.loops.equals(first.loops))
            ? first.loops
            : List.of(),
        trails.stream()
            .mapToInt(trail -> Math.min(trail.simple, trail.past.size()))
            .min()
            .orElseThrow(),
        trails.stream().anyMatch(Trail::reborn));
  }

  private Trail at(Stop stop) {
    return new Trail(past, stop, bindings, sack, cameFrom, loops, simple, reborn);
  }

  private static <V> ImmutableMap<String, V> plus(Map<String, V> map, String key, V value) {
    return ImmutableMap.<String, V>builder().putAll(map).put(key, value).buildKeepingLast();
  }
}
