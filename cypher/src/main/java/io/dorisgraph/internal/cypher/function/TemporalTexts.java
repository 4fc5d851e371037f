package io.dorisgraph.internal.cypher.function;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import io.dorisgraph.internal.cypher.value.CypherException;
import io.dorisgraph.internal.cypher.value.ValueType;
import io.dorisgraph.internal.value.Texts;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads ISO 8601 with or without separators, and with its smaller fields left out. Java's formats
 * take only some of that.
 */
final class TemporalTexts {
  private static final Pattern DATE =
      Pattern.compile(
          "(?<year>\\d{4}|[+-]\\d{1,9}(?=-|$))(?:-?(?<ordinalday>\\d{3})|(?:-(?=\\d\\d?(?:-|$))|(?=\\d\\d))(?<month>\\d\\d?)(?:-?(?<day>\\d\\d?))?|-?W(?<week>\\d\\d?)(?:-?(?<dayofweek>\\d))?|-?Q(?<quarter>\\d)(?:-?(?<dayofquarter>\\d\\d?))?)?");
  private static final Pattern TIME =
      Pattern.compile(
          "(?<hour>\\d\\d?)(?::?(?<minute>\\d\\d)(?::?(?<second>\\d\\d)(?:[.,](?<fraction>\\d{1,9}))?)?)?(?<offset>Z|[+-][\\d:]+)?(?:\\[(?<zone>[^]]+)])?");

  private TemporalTexts() {}

  static Moment parse(String text, ValueType type) {
    boolean isTime = type == ValueType.TIME || type == ValueType.LOCAL_TIME;
    List<String> parts =
        Splitter.on('T').limit(2).splitToList(isTime && !text.startsWith("T") ? "T" + text : text);
    Matcher date = DATE.matcher(parts.get(0));
    Matcher time = TIME.matcher(parts.size() > 1 ? parts.get(1) : "00");
    if (!(isTime || date.matches())
        || !time.matches()
        || (type == ValueType.DATE && parts.size() > 1)) {
      throw CypherException.argument(
          Texts.quote(text) + " is not " + type.withArticle() + " in the form of ISO 8601");
    }
    Map<String, Object> fields = new HashMap<>();
    if (!isTime) {
      copy(
          date,
          fields,
          "year",
          "month",
          "day",
          "week",
          "dayofweek",
          "quarter",
          "dayofquarter",
          "ordinalday");
    }
    copy(time, fields, "hour", "minute", "second");
    fields.put(
        "nanosecond",
        Long.parseLong(Strings.padEnd(Strings.nullToEmpty(time.group("fraction")), 9, '0')));
    Moment local = Moment.of(fields);
    ZoneOffset offset = time.group("offset") == null ? null : ZoneOffset.of(time.group("offset"));
    Moment whole =
        new Moment(
            local.date(),
            local.time(),
            time.group("zone") == null ? offset : ZoneId.of(time.group("zone")),
            offset);
    if (offset != null && !isTime && !whole.completed(whole, false).getOffset().equals(offset)) {
      throw CypherException.argument(
          "the offset in " + Texts.quote(text) + " is not that of its zone");
    }
    return whole;
  }

  private static void copy(Matcher found, Map<String, Object> fields, String... names) {
    Stream.of(names)
        .filter(name -> found.group(name) != null)
        .forEach(name -> fields.put(name, Long.parseLong(found.group(name))));
  }
}
