package io.dorisgraph.internal.cypher.function;

import static io.dorisgraph.internal.cypher.function.CypherFunction.Parameter.ANY;
import static io.dorisgraph.internal.cypher.function.CypherFunction.Parameter.TEXT;
import static io.dorisgraph.internal.cypher.function.CypherFunction.Parameter.WHOLE;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import io.dorisgraph.internal.cypher.function.CypherFunction.Parameter;
import io.dorisgraph.internal.cypher.value.CypherException;
import io.dorisgraph.internal.cypher.value.ValueType;
import io.dorisgraph.internal.value.Texts;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The functions that make dates, times and durations. The default zone is UTC. */
final class TemporalFunctions {
  private TemporalFunctions() {}

  static void define(Functions table) {
    Parameter moment = Parameter.of(ValueType.TEMPORALS);
    ImmutableMap.of(
            "date",
            ValueType.DATE,
            "localtime",
            ValueType.LOCAL_TIME,
            "time",
            ValueType.TIME,
            "localdatetime",
            ValueType.LOCAL_DATE_TIME,
            "datetime",
            ValueType.DATE_TIME)
        .forEach(
            (name, type) -> {
              table.add(name, type, in -> make(type, in), ANY.optional());
              table.add(
                  name + ".transaction",
                  type,
                  in -> clock(type, in.now(), in.find(0)),
                  ANY.optional());
              table.add(
                  name + ".statement",
                  type,
                  in -> clock(type, in.now(), in.find(0)),
                  ANY.optional());
              table.addRandom(
                  name + ".realtime",
                  type,
                  in -> clock(type, Instant.now(), in.find(0)),
                  ANY.optional());
              table.add(
                  name + ".truncate",
                  type,
                  in ->
                      Moment.of((Temporal) in.get(1))
                          .truncated(in.text(0), fields(in.find(2)))
                          .as(type),
                  TEXT,
                  moment,
                  Parameter.of(ValueType.MAP).optional());
            });
    table.add(
        "datetime.fromepoch",
        ValueType.DATE_TIME,
        in -> Instant.ofEpochSecond(in.whole(0), in.whole(1)).atZone(ZoneOffset.UTC),
        WHOLE,
        WHOLE);
    table.add(
        "datetime.fromepochmillis",
        ValueType.DATE_TIME,
        in -> Instant.ofEpochMilli(in.whole(0)).atZone(ZoneOffset.UTC),
        WHOLE);
    table.add("timestamp", ValueType.INTEGER, in -> in.now().toEpochMilli());
    table.add(
        "duration",
        ValueType.DURATION,
        in ->
            in.get(0) instanceof String text
                ? Durations.parse(text)
                : Durations.of(fields(in.get(0))),
        Parameter.of(ValueType.STRING, ValueType.MAP));
    ImmutableMap.of(
            "between",
            ChronoUnit.FOREVER,
            "inmonths",
            ChronoUnit.MONTHS,
            "indays",
            ChronoUnit.DAYS,
            "inseconds",
            ChronoUnit.SECONDS)
        .forEach(
            (name, unit) ->
                table.add(
                    "duration." + name,
                    ValueType.DURATION,
                    in ->
                        Durations.between(
                            Moment.of((Temporal) in.get(0)), Moment.of((Temporal) in.get(1)), unit),
                    moment,
                    moment));
  }

  private static Temporal make(ValueType type, Operands in) {
    Object source = in.find(0);
    if (source == null
        || (source instanceof Map<?, ?> map && map.keySet().equals(Set.of("timezone")))) {
      return clock(type, in.now(), source);
    } else if (source instanceof Temporal other) {
      return Moment.of(other).as(type);
    } else if (source instanceof String text) {
      return TemporalTexts.parse(text, type).as(type);
    } else if (source instanceof Map) {
      return Moment.of(fields(source)).as(type);
    }
    throw CypherException.type(
        type.withArticle() + " is made of a string, a map or another date or time", source);
  }

  private static Temporal clock(ValueType type, Instant now, @Nullable Object zone) {
    Object name = zone instanceof Map<?, ?> map ? map.get("timezone") : zone;
    return Moment.of(now.atZone(name == null ? ZoneOffset.UTC : ZoneId.of(name.toString())))
        .as(type);
  }

  /** With their names in lower case. */
  private static Map<String, Object> fields(@Nullable Object map) {
    Map<String, Object> fields = new HashMap<>();
    if (map instanceof Map<?, ?> given) {
      given.forEach(
          (name, value) -> {
            if (value == null) {
              throw CypherException.argument(
                  "the field " + Texts.quote(name.toString()) + " is null");
            }
            fields.put(Ascii.toLowerCase(name.toString()), value);
          });
    }
    return fields;
  }
}
