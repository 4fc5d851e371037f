package io.dorisgraph.internal.value;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.Base64;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The kinds of value that a key can hold. A kind is a Java type, or the part of one that SQL can
 * treat alike. Tags are stored, in the exact column and the key summary, and must not change.
 */
public enum Kind {
  NULL("null"),
  BOOLEAN("boolean", Boolean.class, Boolean::valueOf),
  BYTE("byte", Byte.class, Byte::valueOf),
  SHORT("short", Short.class, Short::valueOf),
  INTEGER("int", Integer.class, Integer::valueOf),
  LONG("long", Long.class, Long::valueOf),
  FLOAT("float", Float.class, Float::valueOf),
  DOUBLE("double", Double.class, Double::valueOf),
  /** NaN, an infinity or -0.0, which JSON lacks or SQL compares otherwise than Java does. */
  SPECIAL_FLOAT("special-float", Float.class, Float::valueOf),
  SPECIAL_DOUBLE("special-double", Double.class, Double::valueOf),
  BIG_INTEGER("biginteger", BigInteger.class, BigInteger::new),
  BIG_DECIMAL("bigdecimal", BigDecimal.class, BigDecimal::new),
  STRING("string", String.class, text -> text),
  CHARACTER("char", Character.class, text -> text.charAt(0)),
  UNIQUE_ID("uuid", UUID.class, UUID::fromString),
  /** A date-time that {@link DateTimes} can write as text that sorts. */
  DATE_TIME("datetime", OffsetDateTime.class, OffsetDateTime::parse),
  DISTANT_DATE_TIME("distant-datetime", OffsetDateTime.class, OffsetDateTime::parse),
  DATE("date", Date.class, text -> Date.from(Instant.parse(text))),
  INSTANT("instant", Instant.class, Instant::parse),
  LOCAL_DATE("localdate", LocalDate.class, LocalDate::parse),
  LOCAL_TIME("localtime", LocalTime.class, LocalTime::parse),
  OFFSET_TIME("offsettime", OffsetTime.class, OffsetTime::parse),
  LOCAL_DATE_TIME("localdatetime", LocalDateTime.class, LocalDateTime::parse),
  ZONED_DATE_TIME("zoneddatetime", ZonedDateTime.class, ZonedDateTime::parse),
  DURATION("duration", Duration.class, Duration::parse),
  PERIOD("period", Period.class, Period::parse),
  BYTES("bytes", byte[].class, text -> Base64.getDecoder().decode(text)),
  BYTE_BUFFER(
      "binary", ByteBuffer.class, text -> ByteBuffer.wrap(Base64.getDecoder().decode(text))),
  LIST("list"),
  SET("set"),
  MAP("map"),
  /** An array or an object that another program wrote, as its JSON text. */
  JSON("json", null, DocumentCodec::readPlain),
  /** Several properties under one key of a vertex. */
  MULTI("multi"),
  /** No value's kind: in the key summary it says that a string was {@link Texts#isWide wide}. */
  WIDE_TEXT("wide-text");

  private static final Map<String, Kind> BY_TAG = Maps.uniqueIndex(List.of(values()), Kind::tag);
  private static final Map<Class<?>, Kind> BY_CLASS = new HashMap<>();

  static {
    for (Kind kind : values()) {
      if (kind.type != null) {
        BY_CLASS.putIfAbsent(kind.type, kind);
      }
    }
  }

  private final String tag;
  private final @Nullable Class<?> type;

  @SuppressWarnings("ImmutableEnumChecker") // The parsers hold no state.
  private final @Nullable Function<String, Object> parser;

  Kind(String tag) {
    this(tag, null, null);
  }

  Kind(String tag, @Nullable Class<?> type, @Nullable Function<String, Object> parser) {
    this.tag = tag;
    this.type = type;
    this.parser = parser;
  }

  public String tag() {
    return tag;
  }

  public static Kind ofTag(String tag) {
    return requireNonNull(BY_TAG.get(tag), tag);
  }

  /** The kind of a value, or nothing if values of its type cannot be stored. */
  public static Optional<Kind> of(@Nullable Object value) {
    if (value == null) {
      return Optional.of(NULL);
    } else if (value instanceof Double number && isSpecial(number)) {
      return Optional.of(SPECIAL_DOUBLE);
    } else if (value instanceof Float number && isSpecial(number.doubleValue())) {
      return Optional.of(SPECIAL_FLOAT);
    } else if (value instanceof OffsetDateTime time && !DateTimes.isSortable(time)) {
      return Optional.of(DISTANT_DATE_TIME);
    }
    Kind scalar = BY_CLASS.get(value.getClass());
    if (scalar != null) {
      return Optional.of(scalar);
    } else if (value instanceof List) {
      return Optional.of(LIST);
    } else if (value instanceof Set) {
      return Optional.of(SET);
    } else if (value instanceof Map) {
      return Optional.of(MAP);
    }
    return value instanceof ByteBuffer ? Optional.of(BYTE_BUFFER) : Optional.empty();
  }

  /** Reads a value of this kind, which must be a scalar one, from its stored text. */
  public Object parse(String text) {
    return requireNonNull(parser, tag).apply(text);
  }

  private static boolean isSpecial(double number) {
    return !Double.isFinite(number) || Double.compare(number, -0.0) == 0;
  }
}
