package io.dorisgraph.internal.cypher.runtime;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ContiguousSet;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import io.dorisgraph.internal.cypher.graph.Cursor;
import io.dorisgraph.internal.cypher.graph.PlanRow;
import io.dorisgraph.internal.cypher.graph.Statistics;
import io.dorisgraph.internal.plan.Arguments;
import io.dorisgraph.internal.plan.GraphQuery;
import io.dorisgraph.internal.plan.Node;
import io.dorisgraph.internal.plan.Plan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a graph plan for a batch of rows, and joins its results to them.
 *
 * @param arguments what gives each of the plan's parameters, but for those of the joins
 * @param weight if not null, where a result's number of rows goes, in the place of so many rows
 * @param page if not null, the plan is cut off at its end
 * @param otherwise the same work without this plan
 */
public record PlanRead(
    Plan plan,
    PlanRow.Form form,
    Statistics statistics,
    List<Evaluator> arguments,
    List<Join> joins,
    List<Export> exports,
    @Nullable Integer weight,
    boolean dropsDuplicates,
    @Nullable Page page,
    Supplier<Operator> otherwise)
    implements Operator {
  /**
   * A value that each row has, and that its results must have too; of a node, the id. The plan gets
   * a list of all.
   *
   * @param fits the values that the plan can compare
   */
  public record Join(
      Evaluator value,
      Set<Operand> fits,
      int parameter,
      Function<PlanRow, @Nullable Object> ofResult) {}

  /** Fills a slot from a result. */
  public record Export(int slot, Function<PlanRow, @Nullable Object> value) {}

  @Override
  public Rows open(Run run, Rows input) {
    return Batches.flatMap(run, input, batch -> read(run, batch));
  }

  /** Its plan, with a placeholder for the values that its rows bring. */
  public GraphQuery sample(Run run) {
    List<@Nullable Object> values = Arrays.asList(Evaluator.all(arguments, run));
    joins.forEach(join -> values.set(join.parameter, List.of("<the value of each row>")));
    return query(run, values);
  }

  private Rows read(Run run, List<@Nullable Object[]> batch) {
    List<@Nullable Object[]> keys = new ArrayList<>();
    for (@Nullable Object[] row : batch) {
      run.load(row);
      keys.add(Evaluator.all(Lists.transform(joins, Join::value), run));
    }
    List<@Nullable Object> values = Arrays.asList(Evaluator.all(arguments, run));
    boolean fits = true;
    for (int i = 0; i < joins.size(); i++) {
      int index = i;
      List<@Nullable Object> all = Lists.transform(keys, key -> key[index]);
      fits &= joins.get(i).fits.containsAll(Operand.within(all));
      if (all.stream().allMatch(Objects::isNull)) {
        return Rows.NONE;
      }
      values.set(joins.get(i).parameter, Operand.forPlan(all));
    }

    Cursor<PlanRow> results = fits ? run.graph.read(query(run, values), form, statistics) : null;
    if (results == null) {
      return otherwise.get().open(run, Rows.of(run, batch));
    }
    Runnable close = run.own(results::close);
    return batch.size() == 1 ? rows(run, results, close) : joined(run, batch, keys, results, close);
  }

  private GraphQuery query(Run run, List<@Nullable Object> values) {
    List<Node> nodes = plan.nodes();
    if (page != null && page.end(run) < Integer.MAX_VALUE) {
      nodes = new ArrayList<>(nodes);
      nodes.add(
          nodes.size() - (form == PlanRow.Form.VARIABLES ? 0 : 1),
          new Node.Limit(0, page.end(run)));
    }
    return query(page == null ? plan : new Plan(nodes), values);
  }

  public static GraphQuery query(Plan plan, List<@Nullable Object> arguments) {
    return new GraphQuery(
        plan,
        ContiguousSet.closedOpen(0, plan.nodes().size()).asList(),
        new Arguments(arguments),
        null);
  }

  private Rows joined(
      Run run,
      List<@Nullable Object[]> batch,
      List<@Nullable Object[]> keys,
      Cursor<PlanRow> results,
      Runnable close) {
    ListMultimap<@Nullable Object, PlanRow> byKey = ArrayListMultimap.create();
    long bytes = 0;
    for (PlanRow result = results.next(); result != null; result = results.next()) {
      @Nullable Object[] key = new Object[joins.size()];
      for (int i = 0; i < key.length; i++) {
        key[i] = joins.get(i).ofResult.apply(result);
      }
      byKey.put(Grouping.key(key), result);
      bytes += run.hold(result, 4L + 4L * exports.size());
    }
    close.run();
    long held = bytes;
    Iterator<@Nullable Object[]> key = keys.iterator();
    Rows joined =
        Rows.of(run, batch)
            .flatMap(
                () ->
                    rows(run, Cursor.of(byKey.get(Grouping.key(key.next())).iterator()), () -> {}));
    return () -> {
      boolean hasNext = joined.next();
      run.free(hasNext ? 0 : held);
      return hasNext;
    };
  }

  private Rows rows(Run run, Cursor<PlanRow> results, Runnable atEnd) {
    return new Rows() {
      private long repeats;

      @Override
      public boolean next() {
        run.tick();
        while (repeats == 0) {
          PlanRow result = results.next();
          if (result == null) {
            atEnd.run();
            return false;
          }
          repeats = weight != null || dropsDuplicates ? Math.min(1, result.bulk()) : result.bulk();
          if (weight != null) {
            run.row[weight] = result.bulk();
          }
          for (int i = 0; i < exports.size(); i++) {
            run.row[exports.get(i).slot] = exports.get(i).value.apply(result);
          }
        }
        repeats--;
        return true;
      }
    };
  }
}
