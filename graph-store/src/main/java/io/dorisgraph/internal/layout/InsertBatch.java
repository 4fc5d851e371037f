package io.dorisgraph.internal.layout;

import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Literal;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Rows to insert into one table. Columns that it does not name get their defaults.
 *
 * @param constants further columns, which are the same in every row and so are sent only once
 */
public record InsertBatch(
    String table,
    List<Column> columns,
    List<List<@Nullable Object>> rows,
    Map<String, Literal> constants) {

  /** Builds a batch with a row for each item. */
  public static <T> Builder<T> of(String table, Collection<T> items) {
    return new Builder<>(table, items);
  }

  /** Whether it has so few rows, and so little in them, that a statement can spell them out. */
  public boolean isWithin(int maxRows, long maxCharacters) {
    return rows.size() <= maxRows
        && rows.stream()
                .flatMap(List::stream)
                .mapToLong(value -> String.valueOf(value).length())
                .sum()
            <= maxCharacters;
  }

  /** Collects the columns of a batch, each with the way to get its value from an item. */
  public static final class Builder<T> {
    private final String table;
    private final List<T> items;
    private final Map<Column, Function<T, @Nullable Object>> getters = new LinkedHashMap<>();

    private final Map<String, Literal> constants = new LinkedHashMap<>();

    private Builder(String table, Collection<T> items) {
      this.table = table;
      this.items = List.copyOf(items);
    }

    @CanIgnoreReturnValue
    public Builder<T> column(String name, SqlType type, Function<T, @Nullable Object> getter) {
      getters.put(new Column(name, type), getter);
      return this;
    }

    @CanIgnoreReturnValue
    public Builder<T> text(String name, Function<T, @Nullable Object> getter) {
      return column(name, SqlType.TEXT, getter);
    }

    @CanIgnoreReturnValue
    public Builder<T> constant(String name, Literal value) {
      constants.put(name, value);
      return this;
    }

    /** The rows are computed as they are read, so that a large batch is never held twice. */
    public InsertBatch build() {
      List<Function<T, @Nullable Object>> values = List.copyOf(getters.values());
      return new InsertBatch(
          table,
          List.copyOf(getters.keySet()),
          Lists.transform(items, item -> Lists.transform(values, getter -> getter.apply(item))),
          constants);
    }
  }
}
