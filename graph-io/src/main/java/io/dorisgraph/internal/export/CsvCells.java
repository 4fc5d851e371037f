package io.dorisgraph.internal.export;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import io.dorisgraph.internal.export.TableSplitter.Cell;
import io.dorisgraph.internal.input.BadCell;
import io.dorisgraph.internal.input.CellLocale;
import io.dorisgraph.internal.input.CellType;
import io.dorisgraph.internal.input.CsvText;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.value.FileProperties;
import io.dorisgraph.internal.value.StoredProperty;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Makes cells of properties, within the types that a style of CSV has. A type is a header's suffix.
 */
record CsvCells(ExportFormat style, ExportWarnings warnings, UnaryOperator<String> guard) {
  private static final ImmutableMap<Class<?>, CellType> TYPES =
      ImmutableMap.<Class<?>, CellType>builder()
          .put(String.class, CellType.STRING)
          .put(Character.class, CellType.CHAR)
          .put(Boolean.class, CellType.BOOLEAN)
          .put(Byte.class, CellType.BYTE)
          .put(Short.class, CellType.SHORT)
          .put(Integer.class, CellType.INT)
          .put(Long.class, CellType.LONG)
          .put(Float.class, CellType.FLOAT)
          .put(Double.class, CellType.DOUBLE)
          .put(OffsetDateTime.class, CellType.DATETIME)
          .put(LocalTime.class, CellType.LOCALTIME)
          .put(Duration.class, CellType.DURATION)
          .put(Period.class, CellType.DURATION)
          .put(LocalDate.class, CellType.LOCALDATE)
          .put(UUID.class, CellType.UUID)
          .put(BigInteger.class, CellType.BIGINTEGER)
          .put(BigDecimal.class, CellType.BIGDECIMAL)
          .buildOrThrow();
  private static final ImmutableSet<CellType> NEO4J_TYPES =
      Sets.immutableEnumSet(EnumSet.range(CellType.STRING, CellType.DURATION));
  private static final ImmutableSet<CellType> NEPTUNE_TYPES =
      Sets.difference(NEO4J_TYPES, Set.of(CellType.CHAR, CellType.LOCALTIME, CellType.DURATION))
          .immutableCopy();

  /** Values of these types need not be read back to know that they survive. */
  private static final ImmutableSet<CellType> SURE_TYPES =
      Sets.immutableEnumSet(EnumSet.range(CellType.STRING, CellType.DOUBLE));

  /** Gives nothing for a property that is left out. */
  Optional<Cell<String>> of(Entity entity, String key, List<StoredProperty> properties) {
    if (style == ExportFormat.CSV) {
      return Optional.of(properties)
          .filter(all -> all.stream().allMatch(property -> property.meta().isEmpty()))
          .flatMap(all -> typed(entity, key, all.stream().map(StoredProperty::value).toList()))
          .or(
              () ->
                  Optional.of(
                      new Cell<>(
                          key, ":" + CellType.EXACT, FileProperties.exact(properties).toString())));
    }
    List<@Nullable Object> values = warnings.bare(key, properties);
    return typed(entity, key, values).or(() -> nearest(key, values));
  }

  private Optional<Cell<String>> typed(Entity entity, String key, List<@Nullable Object> values) {
    if (values.size() > 1) {
      // Neptune's array is a set of properties.
      return style != ExportFormat.NEO4J_CSV && new HashSet<>(values).size() == values.size()
          ? array(key, values, "[]")
          : Optional.empty();
    } else if (values.get(0) instanceof List<?> members) {
      boolean meansMulti = style == ExportFormat.CSV && entity == Entity.VERTEX;
      return style == ExportFormat.NEPTUNE_CSV
          ? Optional.empty()
          : array(key, members, meansMulti ? "(single)[]" : "[]");
    }
    return Optional.ofNullable(values.get(0)).flatMap(value -> scalar(key, value));
  }

  private Optional<Cell<String>> nearest(String key, List<@Nullable Object> values) {
    Object value = values.size() == 1 ? values.get(0) : values;
    if (style == ExportFormat.NEO4J_CSV && value instanceof Collection<?> members) {
      Optional<Cell<String>> array = array(key, new ArrayList<>(members), "[]");
      if (array.isPresent()) {
        warnings.note(key, (values.size() == 1 ? "sets" : "multi-properties") + " became lists");
        return array;
      }
    }
    return Optional.ofNullable(warnings.asText(key, value)).flatMap(text -> scalar(key, text));
  }

  /**
   * A spreadsheet takes a negative number for a number, and other text that starts so for a
   * formula.
   */
  private Optional<Cell<String>> scalar(String key, Object value) {
    boolean isNumber = value instanceof Number number && Double.isFinite(number.doubleValue());
    return type(value)
        .map(
            type ->
                new Cell<>(
                    key,
                    ":" + type,
                    isNumber ? value.toString() : guard.apply(ExportWarnings.text(value))));
  }

  private Optional<Cell<String>> array(String key, List<?> members, String mark) {
    List<Optional<CellType>> types = members.stream().map(this::type).distinct().toList();
    if (types.size() != 1 || types.get(0).isEmpty()) {
      return Optional.empty();
    }
    List<String> texts =
        members.stream().map(member -> ExportWarnings.text(requireNonNull(member))).toList();
    Optional<String> joined = CsvText.join(texts);
    if (style == ExportFormat.NEO4J_CSV
        && joined.isPresent()
        && texts.stream().anyMatch(text -> text.contains(";"))) {
      warnings.note(
          key, "a semicolon within a list is written as \\;, where Neo4j will split the text");
    }
    return joined.map(
        text -> new Cell<>(key, ":" + types.get(0).orElseThrow() + mark, guard.apply(text)));
  }

  private Optional<CellType> type(@Nullable Object value) {
    CellType type = value == null ? null : TYPES.get(value.getClass());
    if (value == null || type == null || !has(type)) {
      return Optional.empty();
    }
    try {
      return Optional.of(type)
          .filter(
              any ->
                  SURE_TYPES.contains(type)
                      || type.parse(ExportWarnings.text(value), CellLocale.STANDARD).equals(value));
    } catch (BadCell e) {
      return Optional.empty();
    }
  }

  private boolean has(CellType type) {
    return style == ExportFormat.CSV
        || (style == ExportFormat.NEO4J_CSV ? NEO4J_TYPES : NEPTUNE_TYPES).contains(type);
  }
}
