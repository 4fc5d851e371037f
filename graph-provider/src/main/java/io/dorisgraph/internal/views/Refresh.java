package io.dorisgraph.internal.views;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMap;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * When a view is refreshed.
 *
 * @param text as it is stored and shown
 * @param interval how long a stale view waits after its last refresh, or null if it waits to be
 *     told
 */
public record Refresh(String text, @Nullable Duration interval) {
  public static final Refresh MANUAL = new Refresh("manual", null);
  public static final Refresh COMMIT = new Refresh("commit", Duration.ZERO);

  private static final Pattern SCHEDULE =
      Pattern.compile(
          "(?:every|pt?)?(\\d{1,6})?(s|secs?|seconds?|m|mins?|minutes?|h|hours?|d|days?)");
  private static final ImmutableMap<Character, ChronoUnit> UNITS =
      ImmutableMap.of(
          's',
          ChronoUnit.SECONDS,
          'm',
          ChronoUnit.MINUTES,
          'h',
          ChronoUnit.HOURS,
          'd',
          ChronoUnit.DAYS);

  /** Gives null for what is no way to refresh. */
  public static @Nullable Refresh parse(Object given) {
    String text = CharMatcher.anyOf(" _-").removeFrom(Ascii.toLowerCase(given.toString()));
    Matcher schedule = SCHEDULE.matcher(text);
    if (text.equals("manual")) {
      return MANUAL;
    } else if (text.matches("(on)?commit")) {
      return COMMIT;
    } else if (!schedule.matches()
        || given.toString().matches(".*-\\s*\\d.*")
        || text.matches("p\\d+m")) {
      return null;
    }
    int count = Integer.parseInt(requireNonNullElse(schedule.group(1), "1"));
    char unit = schedule.group(2).charAt(0);
    return count == 0
        ? null
        : new Refresh("every " + count + unit, Duration.of(count, requireNonNull(UNITS.get(unit))));
  }
}
