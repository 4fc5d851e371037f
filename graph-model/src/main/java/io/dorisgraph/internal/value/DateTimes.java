package io.dorisgraph.internal.value;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/**
 * A date-time as two parts that SQL can compare: its instant as text of a fixed width, then its
 * offset in seconds. That is the order of {@link OffsetDateTime#compareTo}.
 */
public final class DateTimes {
  private static final DateTimeFormatter SORTABLE =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSSSS'Z'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  private DateTimes() {}

  /** Whether the year has four digits at any offset. */
  static boolean isSortable(OffsetDateTime time) {
    return time.getYear() > 0 && time.getYear() < 9999;
  }

  public static String instantText(OffsetDateTime time) {
    return SORTABLE.format(time);
  }

  public static OffsetDateTime of(String instantText, int offsetSeconds) {
    return Instant.parse(instantText).atOffset(ZoneOffset.ofTotalSeconds(offsetSeconds));
  }
}
