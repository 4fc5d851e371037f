package io.dorisgraph.internal.cypher.function;

import static io.dorisgraph.internal.cypher.function.CypherFunction.Parameter.ANY;
import static io.dorisgraph.internal.cypher.function.CypherFunction.Parameter.TEXT;
import static io.dorisgraph.internal.cypher.function.CypherFunction.Parameter.WHOLE;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.Enums;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import io.dorisgraph.internal.cancel.InterruptibleRegex;
import io.dorisgraph.internal.cypher.function.CypherFunction.Parameter;
import io.dorisgraph.internal.cypher.value.CypherException;
import io.dorisgraph.internal.cypher.value.ValueType;
import io.dorisgraph.internal.value.Texts;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Functions of strings. They count in characters of Unicode. */
final class TextFunctions {
  private static final Cache<String, InterruptibleRegex> REGEXES =
      Caffeine.newBuilder()
          .maximumWeight(100_000)
          .<String, InterruptibleRegex>weigher((text, regex) -> 100 + text.length())
          .executor(Runnable::run)
          .build();

  private TextFunctions() {}

  static void define(Functions table) {
    ImmutableMap.<String, BiPredicate<String, String>>of(
            "starts with",
            String::startsWith,
            "ends with",
            String::endsWith,
            "contains",
            String::contains,
            "=~",
            TextFunctions::matches)
        .forEach(
            (name, test) ->
                table.add(
                    name,
                    ValueType.BOOLEAN,
                    in ->
                        (in.get(0) instanceof String text && in.get(1) instanceof String part)
                            ? test.test(text, part)
                            : null,
                    ANY,
                    ANY));
    List.of("tolower", "lower")
        .forEach(
            name ->
                table.add(name, ValueType.STRING, in -> in.text(0).toLowerCase(Locale.ROOT), TEXT));
    List.of("toupper", "upper")
        .forEach(
            name ->
                table.add(name, ValueType.STRING, in -> in.text(0).toUpperCase(Locale.ROOT), TEXT));
    List.of("trim", "btrim")
        .forEach(
            name ->
                table.add(
                    name, ValueType.STRING, in -> trim(in, true, true), TEXT, TEXT.optional()));
    table.add("ltrim", ValueType.STRING, in -> trim(in, true, false), TEXT, TEXT.optional());
    table.add("rtrim", ValueType.STRING, in -> trim(in, false, true), TEXT, TEXT.optional());
    table.add(
        "substring",
        ValueType.STRING,
        in -> part(in.text(0), count(in, 1), in.size() > 2 ? count(in, 2) : Long.MAX_VALUE),
        TEXT,
        WHOLE,
        WHOLE.optional());
    table.add("left", ValueType.STRING, in -> part(in.text(0), 0, count(in, 1)), TEXT, WHOLE);
    table.add(
        "right",
        ValueType.STRING,
        in -> part(in.text(0), Math.max(0, length(in.text(0)) - count(in, 1)), Long.MAX_VALUE),
        TEXT,
        WHOLE);
    table.add("replace", ValueType.STRING, TextFunctions::replace, TEXT, TEXT, TEXT);
    table.add(
        "split",
        ValueType.LIST,
        TextFunctions::split,
        TEXT,
        Parameter.of(ValueType.STRING, ValueType.LIST));
    table.add(
        "normalize",
        ValueType.STRING,
        in ->
            Normalizer.normalize(
                in.text(0),
                Enums.getIfPresent(Normalizer.Form.class, in.text(1))
                    .toJavaUtil()
                    .orElseThrow(
                        () ->
                            CypherException.argument(
                                "the normal forms are NFC, NFD, NFKC and NFKD"))),
        TEXT,
        TEXT);
    List.of("char_length", "character_length")
        .forEach(name -> table.add(name, ValueType.INTEGER, in -> length(in.text(0)), TEXT));
    table.addRandom("randomuuid", ValueType.STRING, in -> UUID.randomUUID().toString());
  }

  static long length(String text) {
    return text.codePointCount(0, text.length());
  }

  private static boolean matches(String text, String expression) {
    try {
      return REGEXES
          .get(expression, unused -> new InterruptibleRegex(expression, false))
          .matches(text);
    } catch (PatternSyntaxException e) {
      throw new CypherException(
          CypherException.Category.SEMANTIC,
          Texts.quote(expression) + " is no regular expression: " + e.getDescription());
    }
  }

  private static String trim(Operands in, boolean start, boolean end) {
    IntPredicate isTrimmed =
        in.size() > 1 ? point -> in.text(1).indexOf(point) >= 0 : Character::isWhitespace;
    int[] points = in.text(0).codePoints().toArray();
    int from = 0;
    int to = points.length;
    while (start && from < to && isTrimmed.test(points[from])) {
      from++;
    }
    while (end && from < to && isTrimmed.test(points[to - 1])) {
      to--;
    }
    return new String(points, from, to - from);
  }

  private static long count(Operands in, int index) {
    if (in.whole(index) < 0) {
      throw CypherException.argument("a position or a length in a string cannot be negative");
    }
    return in.whole(index);
  }

  private static String part(String text, long start, long count) {
    long length = length(text);
    int from = text.offsetByCodePoints(0, (int) Math.min(start, length));
    return text.substring(
        from,
        text.offsetByCodePoints(from, (int) Math.min(count, length - Math.min(start, length))));
  }

  private static String replace(Operands in) {
    long matches =
        in.text(1).isEmpty()
            ? in.text(0).length()
            : StringUtils.countMatches(in.text(0), in.text(1));
    Functions.checkSize(matches * in.text(2).length() / 16);
    return in.text(0).replace(in.text(1), in.text(2));
  }

  private static List<String> split(Operands in) {
    List<?> separators = in.get(1) instanceof List<?> several ? several : List.of(in.get(1));
    if (separators.contains("")) {
      return in.text(0).codePoints().mapToObj(Character::toString).toList();
    }
    return separators.isEmpty()
        ? List.of(in.text(0))
        : Splitter.onPattern(
                separators.stream()
                    .map(each -> Pattern.quote(String.valueOf(each)))
                    .collect(Collectors.joining("|")))
            .splitToList(in.text(0));
  }
}
