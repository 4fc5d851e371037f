package io.dorisgraph.internal.cypher.runtime;

import static java.util.Objects.requireNonNull;

import io.dorisgraph.internal.cypher.value.ValueType;
import io.dorisgraph.internal.lowering.Lowering;
import io.dorisgraph.internal.value.Texts;
import java.time.ZonedDateTime;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How far a value compares in Gremlin as it does in Cypher. A graph plan can take only one that
 * does.
 */
public enum Operand {
  NULL,
  TEXT,
  /** A boolean, or a number that both a float and an integer can stand beside. */
  PLAIN,
  /** Gremlin tells the two zeros of a float apart. */
  ZERO,
  /** An integer that Gremlin rounds beside a float. */
  LARGE,
  /** A date-time. Of two at the same instant, only Cypher asks for the zones. */
  INSTANT,
  DATE,
  /** Beside the others, for a list with more members than one statement can look up as ids. */
  MANY,
  OTHER;

  private static final double MAX_EXACT = 0x1p53;

  public static Operand of(@Nullable Object value) {
    if (value instanceof Number number) {
      double size = Math.abs(number.doubleValue());
      return size == 0 ? ZERO : size < MAX_EXACT ? PLAIN : number instanceof Long ? LARGE : OTHER;
    }
    return switch (ValueType.of(value)) {
      case NULL -> NULL;
      case STRING -> Texts.isWellFormed((String) requireNonNull(value)) ? TEXT : OTHER;
      case BOOLEAN -> PLAIN;
      case DATE_TIME -> INSTANT;
      case DATE -> DATE;
      default -> OTHER;
    };
  }

  /** Those of a list's members. */
  public static Set<Operand> within(@Nullable Object list) {
    Set<Operand> all = EnumSet.noneOf(Operand.class);
    if (list instanceof List<?> members) {
      members.forEach(member -> all.add(of(member)));
      if (members.size() > Lowering.MAX_IDS) {
        all.add(MANY);
      }
    } else {
      all.add(list == null ? NULL : OTHER);
    }
    return all;
  }

  /** As the plan takes it. */
  public static @Nullable Object forPlan(@Nullable Object value) {
    if (value instanceof List<?> members) {
      return members.stream().filter(Objects::nonNull).map(Operand::forPlan).distinct().toList();
    }
    return value instanceof ZonedDateTime time ? time.toOffsetDateTime() : value;
  }
}
