package io.dorisgraph.internal.cypher.function;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.dorisgraph.internal.cypher.value.CypherException;
import io.dorisgraph.internal.cypher.value.ValueType;
import io.dorisgraph.internal.value.Texts;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalQueries;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Those parts of a point in time that are known. Every temporal value is made through one. */
record Moment(
    @Nullable LocalDate date,
    @Nullable LocalTime time,
    @Nullable ZoneId zone,
    @Nullable ZoneOffset offset) {
  /** The ways to name a day within a year, each from its larger field to its smaller. */
  private static final ImmutableList<List<String>> CALENDARS =
      ImmutableList.of(
          List.of("year", "month", "day"),
          List.of("year", "week", "dayofweek"),
          List.of("year", "quarter", "dayofquarter"),
          List.of("year", "ordinalday"));

  private static final ImmutableList<String> CLOCK = ImmutableList.of("hour", "minute", "second");
  private static final ImmutableMap<String, Integer> FRACTIONS =
      ImmutableMap.of("millisecond", 1_000_000, "microsecond", 1_000, "nanosecond", 1);

  static Moment of(Temporal value) {
    return new Moment(
        value.query(TemporalQueries.localDate()),
        value.query(TemporalQueries.localTime()),
        value.query(TemporalQueries.zone()),
        value.query(TemporalQueries.offset()));
  }

  /**
   * Takes fields, of which 'date', 'time' and 'datetime' are values to start from. It empties the
   * map.
   */
  static Moment of(Map<String, Object> fields) {
    Object seconds = fields.remove("epochseconds");
    Object millis = fields.remove("epochmillis");
    Moment whole =
        seconds != null || millis != null
            ? of(
                (seconds != null
                        ? Instant.ofEpochSecond(whole(seconds))
                        : Instant.ofEpochMilli(whole(millis)))
                    .atZone(ZoneOffset.UTC))
            : source(fields.remove("datetime"));
    Moment day = fields.containsKey("date") ? source(fields.remove("date")) : whole;
    Moment clock = fields.containsKey("time") ? source(fields.remove("time")) : whole;
    ZoneId wanted = zone(fields);
    Moment made = new Moment(day.date, clock.time, clock.zone, clock.offset).with(fields, 0);
    if (wanted == null || made.zone == null) {
      return wanted == null ? made : new Moment(made.date, made.time, wanted, null);
    }
    Moment moved =
        of(
            made.completed(
                    new Moment(
                        LocalDate.now(ZoneOffset.UTC),
                        null,
                        made.date == null ? made.offset : null,
                        null),
                    made.date == null)
                .withZoneSameInstant(wanted));
    return new Moment(made.date == null ? null : moved.date, moved.time, wanted, moved.offset);
  }

  Temporal as(ValueType type) {
    boolean isTime = type == ValueType.TIME || type == ValueType.LOCAL_TIME;
    if (isTime ? time == null : date == null) {
      throw CypherException.argument(
          type.withArticle() + " needs " + (isTime ? "an hour" : "a year"));
    }
    ZonedDateTime all =
        completed(new Moment(LocalDate.now(ZoneOffset.UTC), null, null, null), false);
    return switch (type) {
      case DATE -> requireNonNull(date);
      case LOCAL_TIME -> requireNonNull(time);
      case TIME -> OffsetTime.of(time, offset == null ? all.getOffset() : offset);
      case LOCAL_DATE_TIME -> LocalDateTime.of(date, requireNonNullElse(time, LocalTime.MIDNIGHT));
      default -> all;
    };
  }

  /**
   * Takes the date and the zone that it lacks from another, or the zone in any case. A missing time
   * is midnight.
   */
  ZonedDateTime completed(Moment other, boolean takesZone) {
    return ZonedDateTime.ofLocal(
        LocalDateTime.of(
            date != null ? date : requireNonNullElse(other.date, LocalDate.EPOCH),
            requireNonNullElse(time, LocalTime.MIDNIGHT)),
        zone != null && !takesZone ? zone : requireNonNullElse(other.zone, ZoneOffset.UTC),
        offset);
  }

  /** The start of the unit in which it lies, with some smaller fields set anew. */
  Moment truncated(String unit, Map<String, Object> fields) {
    ChronoUnit ofTime =
        ImmutableMap.of(
                "day",
                ChronoUnit.DAYS,
                "hour",
                ChronoUnit.HOURS,
                "minute",
                ChronoUnit.MINUTES,
                "second",
                ChronoUnit.SECONDS,
                "millisecond",
                ChronoUnit.MILLIS,
                "microsecond",
                ChronoUnit.MICROS)
            .get(Ascii.toLowerCase(unit));
    LocalTime clock =
        ofTime == null || time == null ? LocalTime.MIDNIGHT : time.truncatedTo(ofTime);
    ZoneId wanted = zone(fields);
    return new Moment(
            ofTime == null ? startOf(unit) : date,
            clock,
            wanted == null ? zone : wanted,
            wanted == null ? offset : null)
        .with(fields, clock.get(ChronoField.NANO_OF_SECOND));
  }

  private LocalDate startOf(String unit) {
    if (date == null) {
      throw CypherException.argument("a time of day has no " + Texts.quote(unit));
    }
    IntFunction<LocalDate> years =
        span -> LocalDate.of(Math.floorDiv(date.getYear(), span) * span, 1, 1);
    return switch (Ascii.toLowerCase(unit)) {
      case "millennium" -> years.apply(1_000);
      case "century" -> years.apply(100);
      case "decade" -> years.apply(10);
      case "year" -> years.apply(1);
      case "weekyear" -> date.with(IsoFields.WEEK_OF_WEEK_BASED_YEAR, 1).with(DayOfWeek.MONDAY);
      case "quarter" -> date.with(IsoFields.DAY_OF_QUARTER, 1);
      case "month" -> date.withDayOfMonth(1);
      case "week" -> date.with(DayOfWeek.MONDAY);
      default -> throw CypherException.argument("there is no unit " + Texts.quote(unit));
    };
  }

  /** Takes the nanoseconds to which any fractions among the fields are added. */
  private Moment with(Map<String, Object> fields, int baseNanos) {
    List<String> calendar =
        CALENDARS.stream()
            .filter(names -> names.stream().skip(1).anyMatch(fields::containsKey))
            .findFirst()
            .orElse(CALENDARS.get(0));
    boolean byWeeks = calendar.contains("week");
    LocalDate day = date;
    if (day == null && fields.containsKey("year")) {
      checkNoGap(calendar, fields);
      day = byWeeks ? LocalDate.of(2001, 1, 1) : LocalDate.EPOCH;
    }
    for (String name : calendar) {
      if (day != null && fields.containsKey(name)) {
        day =
            day.with(
                TemporalFields.named(byWeeks && name.equals("year") ? "weekyear" : name),
                whole(fields.remove(name)));
      }
    }
    LocalTime clock = time;
    if (clock == null && fields.containsKey("hour")) {
      checkNoGap(CLOCK, fields);
      clock = LocalTime.MIDNIGHT;
    }
    for (String name : CLOCK) {
      if (clock != null && fields.containsKey(name)) {
        clock = clock.with(TemporalFields.named(name), whole(fields.remove(name)));
      }
    }
    if (clock != null && !Collections.disjoint(FRACTIONS.keySet(), fields.keySet())) {
      clock =
          clock.with(
              ChronoField.NANO_OF_SECOND,
              baseNanos
                  + FRACTIONS.entrySet().stream()
                      .mapToLong(
                          unit ->
                              Math.multiplyExact(
                                  whole(requireNonNullElse(fields.remove(unit.getKey()), 0L)),
                                  unit.getValue()))
                      .sum());
    }
    if (!fields.isEmpty()) {
      throw CypherException.argument(
          "these fields are unknown, or do not go with the others: "
              + Texts.quote(List.copyOf(fields.keySet())));
    }
    return new Moment(day, clock, zone, offset);
  }

  private static void checkNoGap(List<String> names, Map<String, Object> fields) {
    for (int i = 1; i < names.size(); i++) {
      if (fields.containsKey(names.get(i)) && !fields.containsKey(names.get(i - 1))) {
        throw CypherException.argument(
            "the field '%s' needs '%s'".formatted(names.get(i), names.get(i - 1)));
      }
    }
  }

  private static @Nullable ZoneId zone(Map<String, Object> fields) {
    return fields.containsKey("timezone")
        ? ZoneId.of(String.valueOf(fields.remove("timezone")))
        : null;
  }

  private static Moment source(@Nullable Object value) {
    if (value != null && !(value instanceof Temporal)) {
      throw CypherException.type("'date', 'time' and 'datetime' take a date or a time", value);
    }
    return value == null ? new Moment(null, null, null, null) : of((Temporal) value);
  }

  private static long whole(@Nullable Object value) {
    if (value instanceof Long number) {
      return number;
    }
    throw CypherException.type("a field of a date or a time is an integer", value);
  }
}
