package io.dorisgraph.internal.cypher.function;

import static io.dorisgraph.internal.cypher.function.CypherFunction.Parameter.ANY;
import static io.dorisgraph.internal.cypher.function.CypherFunction.Parameter.LIST;
import static io.dorisgraph.internal.cypher.function.CypherFunction.Parameter.TEXT;
import static io.dorisgraph.internal.cypher.function.CypherFunction.Parameter.WHOLE;

import com.google.common.collect.Lists;
import io.dorisgraph.internal.cypher.function.CypherFunction.Parameter;
import io.dorisgraph.internal.cypher.value.CypherElement;
import io.dorisgraph.internal.cypher.value.CypherException;
import io.dorisgraph.internal.cypher.value.ValueType;
import java.math.BigInteger;
import java.util.AbstractList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** Functions of lists, and the brackets that make and read them. */
final class ListFunctions {
  /** The integers of {@code range()}, which take no memory. */
  private static final class Range extends AbstractList<Long> implements RandomAccess {
    private final long first;
    private final long step;
    private final int size;

    Range(long first, long last, long step) {
      BigInteger span = BigInteger.valueOf(last).subtract(BigInteger.valueOf(first));
      BigInteger count =
          span.signum() == -Long.signum(step)
              ? BigInteger.ZERO
              : span.divide(BigInteger.valueOf(step)).add(BigInteger.ONE);
      Functions.checkSize(count.min(BigInteger.valueOf(Long.MAX_VALUE)).longValue());
      this.first = first;
      this.step = step;
      this.size = count.intValue();
    }

    @Override
    public Long get(int index) {
      return first + Objects.checkIndex(index, size) * step;
    }

    @Override
    public int size() {
      return size;
    }
  }

  private ListFunctions() {}

  static void define(Functions table) {
    Parameter sequence = Parameter.of(ValueType.LIST, ValueType.STRING);
    table.addVariadic("[…]", ValueType.LIST, Operands::all, ANY.orNull().optional());
    table.add("[index]", ValueType.ANY, in -> index(in.get(0), in.get(1)), ANY, ANY);
    table.add(
        "[from..to]",
        ValueType.LIST,
        in -> slice(in.list(0), in.whole(1), in.whole(2)),
        LIST,
        WHOLE,
        WHOLE);
    table.add(
        "[key] =",
        ValueType.MAP,
        in -> Collections.singletonMap(in.text(0), in.find(1)),
        TEXT,
        ANY.orNull());
    table.add(
        "size",
        ValueType.INTEGER,
        in -> in.get(0) instanceof String text ? TextFunctions.length(text) : in.list(0).size(),
        sequence);
    table.add(
        "isempty",
        ValueType.BOOLEAN,
        in -> List.of("", List.of(), Map.of()).contains(in.get(0)),
        Parameter.of(ValueType.LIST, ValueType.STRING, ValueType.MAP));
    table.add("head", ValueType.ANY, in -> index(in.get(0), 0L), LIST);
    table.add("last", ValueType.ANY, in -> index(in.get(0), -1L), LIST);
    table.add("tail", ValueType.LIST, in -> slice(in.list(0), 1, Long.MAX_VALUE), LIST);
    table.add(
        "reverse",
        ValueType.ANY,
        in ->
            in.get(0) instanceof String text
                ? new StringBuilder(text).reverse().toString()
                : Lists.reverse(in.list(0)),
        sequence);
    table.add("range", ValueType.LIST, ListFunctions::range, ANY, ANY, ANY.optional());
  }

  private static @Nullable Object index(Object subject, Object index) {
    if (subject instanceof List<?> list && index instanceof Long place) {
      long at = place < 0 ? list.size() + place : place;
      return at >= 0 && at < list.size() ? list.get((int) at) : null;
    } else if (subject instanceof Map || subject instanceof CypherElement) {
      if (index instanceof String key) {
        return ElementFunctions.property(subject, key);
      }
      throw CypherException.type("a key is a string", index);
    }
    throw subject instanceof List
        ? CypherException.type("a position in a list is an integer", index)
        : CypherException.type("[…] reads a list, a map, a node or a relationship", subject);
  }

  private static List<?> slice(List<?> list, long from, long to) {
    int start = place(from, list.size());
    return list.subList(start, Math.max(start, place(to, list.size())));
  }

  private static int place(long index, int size) {
    return (int) Math.max(0, Math.min(size, index < 0 ? size + index : index));
  }

  private static List<Long> range(Operands in) {
    if (!in.all().stream().allMatch(Long.class::isInstance) || Objects.equals(in.find(2), 0L)) {
      throw CypherException.argument("range() takes integers, and a step that is not 0");
    }
    return new Range(in.whole(0), in.whole(1), in.size() > 2 ? in.whole(2) : 1);
  }
}
