package io.dorisgraph.internal.executor.function;

import io.dorisgraph.internal.executor.runtime.Execution;
import io.dorisgraph.internal.executor.runtime.Trail;
import io.dorisgraph.internal.executor.runtime.VertexRef;
import io.dorisgraph.internal.graphindex.Cell;
import io.dorisgraph.internal.plan.ValuePredicate;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The conditions that run no plan. */
public final class Tests {
  private Tests() {}

  /** Takes a key, or null for the label. */
  public static RowTest.Factory ofColumn(@Nullable String key, ValuePredicate predicate) {
    return execution -> new ColumnTest(execution, key, bind(predicate, execution));
  }

  public static RowTest.Factory hasKey(String key, boolean wanted) {
    return execution -> {
      KeyReader reader = new KeyReader(execution.snapshot(), key);
      return (current, trail) -> (reader.cell(current) != Cell.MISSING) == wanted;
    };
  }

  public static RowTest.Factory ofValue(Evaluator.Factory subject, ValuePredicate predicate) {
    return execution -> {
      Evaluator value = subject.open(execution);
      Predicate<@Nullable Object> test = bind(predicate, execution);
      return (current, trail) -> test.test(value.of(current, trail));
    };
  }

  /** Takes the predicate's operands from left to right. */
  public static RowTest.Factory compare(
      Evaluator.Factory subject, ValuePredicate predicate, List<Evaluator.Factory> operands) {
    return execution -> {
      Evaluator value = subject.open(execution);
      Evaluator[] evaluators = Evaluator.openAll(operands, execution);
      @Nullable Object[] values = new Object[evaluators.length];
      AtomicInteger terms = new AtomicInteger();
      Predicate<@Nullable Object> test =
          combine(
              predicate,
              term -> {
                int index = terms.getAndIncrement();
                Comparisons comparisons = new Comparisons(execution);
                return each -> comparisons.test(term.operator(), each, values[index]);
              });
      return (current, trail) -> {
        Object own = value.of(current, trail);
        for (int i = 0; i < values.length; i++) {
          values[i] = evaluators[i].of(current, trail);
          if (values[i] == Cell.MISSING) {
            return false;
          }
        }
        return own != Cell.MISSING && test.test(own);
      };
    };
  }

  /** The common {@code where(eq('a'))} and {@code where(neq('a'))}, which compare numbers. */
  public static RowTest.Factory isAt(String variable, boolean wanted, RowTest.Factory general) {
    return execution -> {
      RowTest otherwise = general.open(execution);
      return new RowTest() {
        @Override
        public boolean holds(@Nullable Object current, Trail trail) {
          return otherwise.holds(current, trail);
        }

        @Override
        public int select(int[] vertices, int from, int to, Trail trail, int[] selected) {
          if (!(trail.get(variable) instanceof VertexRef other)) {
            return otherwise.select(vertices, from, to, trail, selected);
          }
          int count = 0;
          for (int i = from; i < to; i++) {
            if ((vertices[i] == other.number()) == wanted) {
              selected[count++] = vertices[i];
            }
          }
          return count;
        }
      };
    };
  }

  /** For a predicate whose operands are parameters or constants. */
  private static Predicate<@Nullable Object> bind(ValuePredicate predicate, Execution execution) {
    return combine(
        predicate,
        term ->
            new Comparisons(execution)
                .against(term.operator(), execution.argument(term.operand())));
  }

  private static Predicate<@Nullable Object> combine(
      ValuePredicate predicate,
      Function<ValuePredicate.Comparison, Predicate<@Nullable Object>> terms) {
    if (predicate instanceof ValuePredicate.Comparison term) {
      return terms.apply(term);
    } else if (predicate instanceof ValuePredicate.Not not) {
      return combine(not.term(), terms).negate();
    }
    boolean needsAll = predicate instanceof ValuePredicate.And;
    List<Predicate<@Nullable Object>> parts = new ArrayList<>();
    for (ValuePredicate part :
        predicate instanceof ValuePredicate.And and
            ? and.terms()
            : ((ValuePredicate.Or) predicate).terms()) {
      parts.add(combine(part, terms));
    }
    return value -> {
      for (Predicate<@Nullable Object> part : parts) {
        if (part.test(value) != needsAll) {
          return !needsAll;
        }
      }
      return needsAll;
    };
  }
}
