package io.dorisgraph.internal.cypher.function;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import io.dorisgraph.internal.cypher.value.CypherDuration;
import io.dorisgraph.internal.cypher.value.CypherException;
import io.dorisgraph.internal.cypher.value.ValueType;
import io.dorisgraph.internal.value.Texts;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalField;
import java.time.temporal.TemporalQueries;
import org.jspecify.annotations.Nullable;

/** What a dot reads of a date, a time or a duration. */
final class TemporalFields {
  private static final ImmutableMap<String, TemporalField> FIELDS =
      ImmutableMap.<String, TemporalField>builder()
          .put("year", ChronoField.YEAR)
          .put("quarter", IsoFields.QUARTER_OF_YEAR)
          .put("month", ChronoField.MONTH_OF_YEAR)
          .put("week", IsoFields.WEEK_OF_WEEK_BASED_YEAR)
          .put("weekyear", IsoFields.WEEK_BASED_YEAR)
          .put("day", ChronoField.DAY_OF_MONTH)
          .put("ordinalday", ChronoField.DAY_OF_YEAR)
          .put("dayofweek", ChronoField.DAY_OF_WEEK)
          .put("weekday", ChronoField.DAY_OF_WEEK)
          .put("dayofquarter", IsoFields.DAY_OF_QUARTER)
          .put("quarterday", IsoFields.DAY_OF_QUARTER)
          .put("hour", ChronoField.HOUR_OF_DAY)
          .put("minute", ChronoField.MINUTE_OF_HOUR)
          .put("second", ChronoField.SECOND_OF_MINUTE)
          .put("millisecond", ChronoField.MILLI_OF_SECOND)
          .put("microsecond", ChronoField.MICRO_OF_SECOND)
          .put("nanosecond", ChronoField.NANO_OF_SECOND)
          .put("offsetseconds", ChronoField.OFFSET_SECONDS)
          .put("epochseconds", ChronoField.INSTANT_SECONDS)
          .buildOrThrow();

  private TemporalFields() {}

  static TemporalField named(String name) {
    return requireNonNull(FIELDS.get(name));
  }

  static Object read(Object subject, String key) {
    String name = Ascii.toLowerCase(key);
    Object value =
        subject instanceof CypherDuration duration
            ? ofDuration(duration, name)
            : ofMoment((Temporal) subject, name);
    if (value == null) {
      throw new CypherException(
          CypherException.Category.TYPE,
          ValueType.of(subject).withArticle() + " has no field " + Texts.quote(key));
    }
    return value;
  }

  private static @Nullable Object ofMoment(Temporal moment, String name) {
    TemporalField field = FIELDS.get(name);
    ZoneOffset offset = moment.query(TemporalQueries.offset());
    if (field != null || offset == null) {
      return field != null && moment.isSupported(field) ? moment.getLong(field) : null;
    }
    return switch (name) {
      case "timezone" -> String.valueOf(moment.query(TemporalQueries.zone()));
      case "offset" -> offset.toString();
      case "offsetminutes" -> offset.getTotalSeconds() / 60L;
      case "epochmillis" ->
          moment instanceof ZonedDateTime time ? time.toInstant().toEpochMilli() : null;
      default -> null;
    };
  }

  private static @Nullable Long ofDuration(CypherDuration of, String name) {
    return switch (name) {
      case "years" -> of.months() / 12;
      case "quarters" -> of.months() / 3;
      case "months" -> of.months();
      case "quartersofyear" -> of.months() / 3 % 4;
      case "monthsofquarter" -> of.months() % 3;
      case "monthsofyear" -> of.months() % 12;
      case "weeks" -> of.days() / 7;
      case "days" -> of.days();
      case "daysofweek" -> of.days() % 7;
      case "hours" -> of.seconds() / 3_600;
      case "minutes" -> of.seconds() / 60;
      case "seconds" -> of.seconds();
      case "minutesofhour" -> of.seconds() / 60 % 60;
      case "secondsofminute" -> of.seconds() % 60;
      case "milliseconds" -> total(of, 1_000);
      case "microseconds" -> total(of, 1_000_000);
      case "nanoseconds" -> total(of, 1_000_000_000);
      case "millisecondsofsecond" -> of.nanos() / 1_000_000L;
      case "microsecondsofsecond" -> of.nanos() / 1_000L;
      case "nanosecondsofsecond" -> (long) of.nanos();
      default -> null;
    };
  }

  private static long total(CypherDuration of, long perSecond) {
    return Math.addExact(
        Math.multiplyExact(of.seconds(), perSecond), of.nanos() / (1_000_000_000 / perSecond));
  }
}
