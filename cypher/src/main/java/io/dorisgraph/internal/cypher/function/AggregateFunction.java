package io.dorisgraph.internal.cypher.function;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.Enums;
import io.dorisgraph.internal.cypher.value.Comparisons;
import io.dorisgraph.internal.cypher.value.CypherDuration;
import io.dorisgraph.internal.cypher.value.CypherException;
import io.dorisgraph.internal.cypher.value.ValueType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The functions that reduce many rows to a value. */
public enum AggregateFunction {
  COUNT,
  SUM,
  AVG,
  MIN,
  MAX,
  COLLECT,
  STDEV,
  STDEVP,
  PERCENTILECONT,
  PERCENTILEDISC;

  public static Optional<AggregateFunction> find(String name) {
    return Enums.getIfPresent(AggregateFunction.class, Ascii.toUpperCase(name)).toJavaUtil();
  }

  public int arity() {
    return this == PERCENTILECONT || this == PERCENTILEDISC ? 2 : 1;
  }

  public ValueType result() {
    return this == COUNT ? ValueType.INTEGER : this == COLLECT ? ValueType.LIST : ValueType.ANY;
  }

  public boolean keepsValues() {
    return this == COLLECT || arity() == 2;
  }

  public boolean ignoresDuplicates() {
    return this == MIN || this == MAX;
  }

  public Aggregator start() {
    return switch (this) {
      case COUNT -> new Count();
      case SUM, AVG -> new Sum(this == AVG);
      case MIN, MAX -> new Extreme(this == MAX ? 1 : -1);
      case COLLECT -> new Collect();
      case STDEV, STDEVP -> new Deviation(this == STDEV ? 1 : 0);
      case PERCENTILECONT, PERCENTILEDISC -> new Percentile(this == PERCENTILECONT);
    };
  }

  private static double number(Object value) {
    if (value instanceof Number number) {
      return number.doubleValue();
    }
    throw CypherException.type("this aggregate takes numbers", value);
  }

  private static final class Count implements Aggregator {
    private long count;

    @Override
    public void add(Object value, long times, @Nullable Object option) {
      count = Math.addExact(count, times);
    }

    @Override
    public Object result() {
      return count;
    }
  }

  /**
   * Integers are added apart from floats, so that the order of the rows cannot make them overflow.
   */
  private static final class Sum implements Aggregator {
    private final boolean averages;
    private long small;
    private BigInteger large = BigInteger.ZERO;
    private @Nullable Object others;
    private long count;

    Sum(boolean averages) {
      this.averages = averages;
    }

    @Override
    public void add(Object value, long times, @Nullable Object option) {
      if (!(value instanceof Number || value instanceof CypherDuration)
          || (count > 0 && value instanceof CypherDuration != others instanceof CypherDuration)) {
        throw CypherException.type("sum() and avg() take numbers, or else durations", value);
      }
      count = Math.addExact(count, times);
      if (!(value instanceof Long whole)) {
        Object product = Operators.multiply(value, times);
        others = others == null ? product : Operators.add(others, product);
      } else if (times == 1 && whole == whole.intValue() && Math.abs(small) < Long.MAX_VALUE / 2) {
        small += whole;
      } else {
        large = large.add(BigInteger.valueOf(whole).multiply(BigInteger.valueOf(times)));
      }
    }

    @Override
    public @Nullable Object result() {
      BigInteger integers = large.add(BigInteger.valueOf(small));
      if (others == null && !averages) {
        return integers.longValueExact();
      }
      Object sum =
          others instanceof CypherDuration
              ? others
              : Operators.add(integers.doubleValue(), requireNonNullElse(others, 0L));
      return !averages ? sum : count == 0 ? null : Operators.divide(sum, count);
    }
  }

  private static final class Extreme implements Aggregator {
    private final int sign;
    private @Nullable Object best;

    Extreme(int sign) {
      this.sign = sign;
    }

    @Override
    public void add(Object value, long times, @Nullable Object option) {
      best = best == null || Integer.signum(Comparisons.order(value, best)) == sign ? value : best;
    }

    @Override
    public @Nullable Object result() {
      return best;
    }
  }

  private static final class Collect implements Aggregator {
    private final List<Object> values = new ArrayList<>();

    @Override
    public void add(Object value, long times, @Nullable Object option) {
      for (long i = 0; i < times; i++) {
        values.add(value);
      }
    }

    @Override
    public Object result() {
      return values;
    }
  }

  private static final class Deviation implements Aggregator {
    /** 1 for a sample, and 0 for a whole population. */
    private final int correction;

    private double count;
    private double mean;
    private double squares;

    Deviation(int correction) {
      this.correction = correction;
    }

    @Override
    public void add(Object value, long times, @Nullable Object option) {
      double distance = number(value) - mean;
      count += (double) times;
      mean += distance * times / count;
      squares += distance * (number(value) - mean) * times;
    }

    @Override
    public Object result() {
      return count < 2 ? 0.0 : Math.sqrt(squares / (count - correction));
    }
  }

  private static final class Percentile implements Aggregator {
    private final boolean interpolates;
    private final List<Object> values = new ArrayList<>();
    private double share;

    Percentile(boolean interpolates) {
      this.interpolates = interpolates;
    }

    @Override
    public void add(Object value, long times, @Nullable Object option) {
      share = option instanceof Number given ? given.doubleValue() : Double.NaN;
      if (!(share >= 0 && share <= 1)) {
        throw CypherException.argument("a percentile is a number from 0 to 1, not " + option);
      }
      var unused = number(value);
      values.addAll(Collections.nCopies(Math.toIntExact(times), value));
    }

    @Override
    public @Nullable Object result() {
      if (values.isEmpty()) {
        return null;
      }
      values.sort(Comparisons::order);
      if (!interpolates) {
        return values.get(Math.max(0, (int) Math.ceil(share * values.size()) - 1));
      }
      double place = share * (values.size() - 1);
      double below = number(values.get((int) place));
      return place == (int) place
          ? below
          : below + (place - (int) place) * (number(values.get((int) place + 1)) - below);
    }
  }
}
