package io.dorisgraph.internal.value;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMap;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Spans of time as users type them: 30d, 12 hours, PT5M. */
public final class Durations {
  private static final Pattern SPAN =
      Pattern.compile(
          "(?:pt?)?(\\d{1,6})(s|secs?|seconds?|m|mins?|minutes?|h|hours?|d|days?|w|weeks?)");
  private static final ImmutableMap<Character, Duration> UNITS =
      ImmutableMap.of(
          's', Duration.ofSeconds(1),
          'm', Duration.ofMinutes(1),
          'h', Duration.ofHours(1),
          'd', Duration.ofDays(1),
          'w', Duration.ofDays(7));

  public static final String EXPECTED = "a span of time, such as '30d', '12 hours' or '0s'";

  private Durations() {}

  /** Gives null for what is no span. P1M is none, since it means a month. */
  public static @Nullable Duration parse(Object given) {
    if (given instanceof Duration span) {
      return span.isNegative() ? null : span;
    }
    String text = CharMatcher.whitespace().removeFrom(Ascii.toLowerCase(given.toString()));
    Matcher span = SPAN.matcher(text);
    if (!span.matches() || text.matches("p\\d+m")) {
      return text.equals("0") ? Duration.ZERO : null;
    }
    return requireNonNull(UNITS.get(span.group(2).charAt(0)))
        .multipliedBy(Integer.parseInt(span.group(1)));
  }
}
