package io.dorisgraph.internal.cypher.runtime;

import static java.util.Objects.requireNonNull;

import io.dorisgraph.internal.cypher.function.AggregateFunction;
import io.dorisgraph.internal.cypher.function.Aggregator;
import io.dorisgraph.internal.cypher.value.Comparisons;
import io.dorisgraph.internal.cypher.value.CypherException;
import io.dorisgraph.internal.cypher.value.Position;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates rows.
 *
 * @param keySlots where each key goes
 * @param weight the slot in which a row may say that it stands for several
 */
public record Grouping(
    List<Evaluator> keys, List<Integer> keySlots, List<Reduction> reductions, int weight)
    implements Operator {
  /** One aggregate function, and where its result goes. */
  public record Reduction(
      AggregateFunction function,
      boolean isDistinct,
      Evaluator value,
      Evaluator option,
      int slot,
      Position at) {}

  @Override
  public Rows open(Run run, Rows input) {
    return Rows.later(() -> Rows.each(groups(run, input), group -> group.show(run)));
  }

  static @Nullable Object key(@Nullable Object[] values) {
    return Comparisons.key(values.length == 1 ? values[0] : Arrays.asList(values));
  }

  private Collection<Group> groups(Run run, Rows input) {
    Map<@Nullable Object, Group> groups = new LinkedHashMap<>();
    Group group = keys.isEmpty() ? new Group(new Object[0]) : null;
    run.row[weight] = null;
    while (input.next()) {
      if (!keys.isEmpty()) {
        @Nullable Object[] values = Evaluator.all(keys, run);
        Object key = key(values);
        group = groups.get(key);
        if (group == null) {
          group = new Group(values);
          groups.put(key, group);
          run.hold(values, 2L + reductions.size());
        }
      }
      requireNonNull(group).add(run, run.row[weight] instanceof Long times ? times : 1);
    }
    return keys.isEmpty() ? List.of(requireNonNull(group)) : groups.values();
  }

  private final class Group {
    private final @Nullable Object[] values;
    private final Aggregator[] aggregators = new Aggregator[reductions.size()];

    /** For each function with DISTINCT, the values that it has had. */
    private final List<Set<@Nullable Object>> seen = new ArrayList<>(reductions.size());

    Group(@Nullable Object[] values) {
      this.values = values;
      for (int i = 0; i < aggregators.length; i++) {
        aggregators[i] = reductions.get(i).function.start();
        seen.add(reductions.get(i).isDistinct ? new HashSet<>() : Set.of());
      }
    }

    void add(Run run, long weight) {
      for (int i = 0; i < aggregators.length; i++) {
        Reduction each = reductions.get(i);
        Object value = each.value.of(run);
        if (value != null && (!each.isDistinct || seen.get(i).add(Comparisons.key(value)))) {
          long times = each.isDistinct ? 1 : weight;
          if (each.isDistinct || each.function.keepsValues()) {
            run.hold(value, times);
          }
          try {
            aggregators[i].add(value, times, each.option.of(run));
          } catch (CypherException e) {
            throw e.at(each.at);
          }
        }
      }
    }

    void show(Run run) {
      for (int i = 0; i < values.length; i++) {
        run.row[keySlots.get(i)] = values[i];
      }
      for (int i = 0; i < aggregators.length; i++) {
        run.row[reductions.get(i).slot] = aggregators[i].result();
      }
    }
  }
}
