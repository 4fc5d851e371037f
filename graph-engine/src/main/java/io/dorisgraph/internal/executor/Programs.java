package io.dorisgraph.internal.executor;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.primitives.Ints;
import io.dorisgraph.internal.lowering.builder.Boundary;
import io.dorisgraph.internal.plan.Expression;
import io.dorisgraph.internal.plan.GraphQuery;
import io.dorisgraph.internal.plan.Plan;
import io.dorisgraph.internal.plan.Trees;
import io.dorisgraph.internal.value.Values;
import java.util.List;

/** Compiles queries to programs, and keeps those by the queries' shapes. */
public final class Programs {
  private static final int ELEMENT_BYTES = 600;
  private static final int CHARACTER_BYTES = 8;

  private record Shape(Plan plan, List<Integer> positions, int steps, Boundary.History history) {
    int weight() {
      return Ints.saturatedCast(
          Trees.descendants(plan).stream()
              .mapToLong(
                  element ->
                      ELEMENT_BYTES
                          + CHARACTER_BYTES * Trees.texts(element).mapToLong(String::length).sum())
              .sum());
    }
  }

  private final Cache<Shape, Program> programs;

  public Programs(long cacheBytes) {
    this.programs =
        Caffeine.newBuilder()
            .maximumWeight(cacheBytes)
            .executor(Runnable::run)
            .<Shape, Program>weigher((shape, program) -> shape.weight())
            .build();
  }

  /**
   * The program for as many of the first steps as can be covered.
   *
   * @param history what later steps ask of a row's past. With none, a program that covers fewer
   *     steps than were given keeps only labels.
   */
  public Program of(GraphQuery query, int steps, Boundary.History history) {
    Shape shape = new Shape(query.plan(), query.positions(), steps, history);
    Program known = programs.getIfPresent(shape);
    if (known != null) {
      return known;
    }
    boolean isWhole = history == Boundary.History.NONE;
    Program program =
        Program.compile(query, steps, isWhole, isWhole ? Boundary.History.LABELS : history);
    // A constant that its caller can change must not become part of a key.
    if (Trees.find(query.plan(), Expression.Constant.class)
        .allMatch(constant -> Values.isImmutable(constant.value()))) {
      programs.put(shape, program);
    }
    return program;
  }
}
