package io.dorisgraph.internal.cypher.function;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import io.dorisgraph.internal.cypher.value.CypherDuration;
import io.dorisgraph.internal.cypher.value.CypherException;
import io.dorisgraph.internal.value.Texts;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes durations. */
final class Durations {
  private static final Pattern BY_UNITS =
      Pattern.compile(
          "(?<sign>[+-]?)P(?=.)(?:(?<years>#)Y)?(?:(?<months>#)M)?(?:(?<weeks>#)W)?(?:(?<days>#)D)?(?:T(?=.)(?:(?<hours>#)H)?(?:(?<minutes>#)M)?(?:(?<seconds>#)S)?)?"
              .replace("#", "[+-]?\\d{1,19}(?:[.,]\\d{1,19})?"),
          Pattern.CASE_INSENSITIVE);
  private static final Pattern AS_A_DATE =
      Pattern.compile(
          "(?<sign>[+-]?)P(?<years>\\d{4})-?(?<months>\\d\\d)-?(?<days>\\d\\d)(?<weeks>)T(?<hours>\\d\\d):?(?<minutes>\\d\\d):?(?<seconds>\\d\\d(?:[.,]\\d{1,9})?)");

  private Durations() {}

  static CypherDuration parse(String text) {
    Matcher found =
        Stream.of(BY_UNITS, AS_A_DATE)
            .map(form -> form.matcher(text))
            .filter(Matcher::matches)
            .findFirst()
            .orElseThrow(
                () ->
                    CypherException.argument(
                        Texts.quote(text)
                            + " is no duration in the form of ISO 8601, such as 'P1DT2H'"));
    Map<String, Object> fields = new HashMap<>();
    for (String unit : List.of("years", "months", "weeks", "days", "hours", "minutes", "seconds")) {
      if (!Strings.isNullOrEmpty(found.group(unit))) {
        fields.put(unit, new BigDecimal(found.group(unit).replace(',', '.')));
      }
    }
    return found.group("sign").equals("-") ? of(fields).negated() : of(fields);
  }

  /** It empties the map. */
  static CypherDuration of(Map<String, Object> fields) {
    CypherDuration made =
        CypherDuration.of(
            sum(fields, Map.of("years", 12, "quarters", 3, "months", 1)),
            sum(fields, Map.of("weeks", 7, "days", 1)),
            sum(
                fields,
                Map.of(
                    "hours",
                    3_600,
                    "minutes",
                    60,
                    "seconds",
                    1,
                    "milliseconds",
                    1e-3,
                    "microseconds",
                    1e-6,
                    "nanoseconds",
                    1e-9)));
    if (!fields.isEmpty()) {
      throw CypherException.argument(
          "a duration has no field " + Texts.quote(List.copyOf(fields.keySet())));
    }
    return made;
  }

  /** In whole months, whole days or seconds, or for any other unit in all three. */
  static CypherDuration between(Moment first, Moment second, ChronoUnit unit) {
    ZonedDateTime from = first.completed(second, false);
    ZonedDateTime to = second.completed(first, false);
    boolean hasDates = first.date() != null && second.date() != null;
    long months =
        hasDates && (unit == ChronoUnit.MONTHS || unit == ChronoUnit.FOREVER)
            ? from.until(to, ChronoUnit.MONTHS)
            : 0;
    long days =
        hasDates && (unit == ChronoUnit.DAYS || unit == ChronoUnit.FOREVER)
            ? from.plusMonths(months).until(to, ChronoUnit.DAYS)
            : 0;
    Duration rest =
        unit == ChronoUnit.SECONDS || unit == ChronoUnit.FOREVER
            ? Duration.between(from.plusMonths(months).plusDays(days), to)
            : Duration.ZERO;
    return new CypherDuration(months, days, rest.getSeconds(), rest.getNano());
  }

  private static BigDecimal sum(Map<String, Object> fields, Map<String, Number> units) {
    BigDecimal sum = BigDecimal.ZERO;
    for (Map.Entry<String, Number> unit : units.entrySet()) {
      Object amount = requireNonNullElse(fields.remove(unit.getKey()), 0L);
      if (!(amount instanceof Number number)) {
        throw CypherException.type("a field of a duration is a number", amount);
      }
      sum = sum.add(Operators.exact(number).multiply(Operators.exact(unit.getValue())));
    }
    return sum;
  }
}
