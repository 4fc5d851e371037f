package io.dorisgraph.internal.cypher.value;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The type of a value. Before a query runs, that of an expression may be {@link #ANY}. They are
 * listed in the order of ORDER BY.
 */
public enum ValueType {
  MAP("a map"),
  NODE("a node"),
  RELATIONSHIP("a relationship"),
  LIST("a list"),
  PATH("a path"),
  BYTES("bytes"),
  DATE_TIME("a date-time"),
  LOCAL_DATE_TIME("a local date-time"),
  DATE("a date"),
  TIME("a time"),
  LOCAL_TIME("a local time"),
  DURATION("a duration"),
  STRING("a string"),
  BOOLEAN("a boolean"),
  INTEGER("an integer"),
  FLOAT("a float"),
  NULL("null"),
  ANY("any value");

  public static final ImmutableSet<ValueType> NUMBERS = Sets.immutableEnumSet(INTEGER, FLOAT);
  public static final ImmutableSet<ValueType> ELEMENTS = Sets.immutableEnumSet(NODE, RELATIONSHIP);
  public static final ImmutableSet<ValueType> TEMPORALS =
      Sets.immutableEnumSet(EnumSet.range(DATE_TIME, LOCAL_TIME));

  private static final ImmutableMap<Class<?>, ValueType> BY_CLASS =
      ImmutableMap.<Class<?>, ValueType>builder()
          .put(Double.class, FLOAT)
          .put(Boolean.class, BOOLEAN)
          .put(CypherPath.class, PATH)
          .put(ZonedDateTime.class, DATE_TIME)
          .put(LocalDateTime.class, LOCAL_DATE_TIME)
          .put(LocalDate.class, DATE)
          .put(OffsetTime.class, TIME)
          .put(LocalTime.class, LOCAL_TIME)
          .put(CypherDuration.class, DURATION)
          .buildOrThrow();

  private final String withArticle;

  ValueType(String withArticle) {
    this.withArticle = withArticle;
  }

  public static ValueType of(@Nullable Object value) {
    if (value == null) {
      return NULL;
    } else if (value instanceof Long) {
      return INTEGER;
    } else if (value instanceof String) {
      return STRING;
    }
    ValueType known = BY_CLASS.get(value.getClass());
    if (known != null) {
      return known;
    } else if (value instanceof CypherElement) {
      return value instanceof CypherNode ? NODE : RELATIONSHIP;
    }
    return value instanceof List ? LIST : value instanceof Map ? MAP : BYTES;
  }

  public String withArticle() {
    return withArticle;
  }

  /**
   * Whether an expression of this type can stand where one of these is wanted. Null can anywhere.
   */
  public boolean mayBe(Set<ValueType> wanted) {
    return this == ANY || this == NULL || wanted.contains(this);
  }
}
