package io.dorisgraph.internal.input;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableList;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Dates and times as people write them. With no time it is midnight. */
final class DateCells {
  private static final Pattern YEAR_LAST =
      Pattern.compile("(\\d\\d?)([/.-])(\\d\\d?)\\2(\\d{4}|\\d\\d)(?!\\d)(.*)");
  private static final Pattern YEAR_AFTER_TIME =
      Pattern.compile("^\\w{3} (\\w{3} +\\d\\d?) (\\d\\d:\\S++ \\S++) (\\d{4})$");
  private static final Pattern SHORT_MONTH =
      Pattern.compile("(?i)\\b(jan|feb|mar|apr|jun|jul|aug|sep|oct|nov|dec)(?:t?\\.|t\\b)");
  private static final Pattern SHORT_YEAR =
      Pattern.compile("(\\d\\d?[ -]\\p{Alpha}{3,9}[ -])(\\d\\d)(?![\\d:])");
  private static final int MONTHS = 12;

  /** As in POSIX, a year of two digits lies from 1969 to 2068. */
  private static final int FIRST_SHORT_YEAR = 1969;

  private static final ImmutableList<DateTimeFormatter> FORMATS =
      Stream.of(
              "uuuu-M-d",
              "uuuu/M/d",
              "uuuu.M.d",
              "uuuuMMdd",
              "uuuu年M月d日",
              "[EEE, ]d MMM[,] uuuu",
              "[EEEE, ]d MMMM[,] uuuu",
              "d-MMM-uuuu",
              "[EEE, ]MMM d[,] uuuu",
              "[EEEE, ]MMMM d[,] uuuu")
          .flatMap(date -> Stream.of(format(date, "H:mm", ""), format(date, "h:mm", "[ ]a")))
          .collect(ImmutableList.toImmutableList());

  private DateCells() {}

  static OffsetDateTime parse(String cell, CellLocale spelling, ZoneId zone) {
    // Most cells need no tidying, which takes longer than reading them.
    OffsetDateTime time = read(yearFirst(cell, spelling), zone);
    String text = time == null ? yearFirst(tidy(cell, spelling), spelling) : cell;
    time = time == null ? read(text, zone) : time;
    if (time != null) {
      return time;
    }
    if (text.matches("\\d{5}([.,]\\d+)?")) {
      throw new BadCell(
          "is not a date, but perhaps a spreadsheet's number for one. Format the column as dates, and save it again");
    }
    throw new BadCell("is not a date. Write it as 2024-03-31, or as 2024-03-31T18:30:00Z");
  }

  static LocalTime time(String text) {
    try {
      OffsetDateTime time = parse("2000-01-01 " + text, CellLocale.STANDARD, ZoneOffset.UTC);
      if (!time.getOffset().equals(ZoneOffset.UTC)) {
        throw new BadCell("has an offset");
      }
      return time.toLocalTime();
    } catch (BadCell e) {
      throw new BadCell("is not a time of day without an offset. Write it as 18:30:00");
    }
  }

  /** A Duration, or a Period where it has years, months or weeks. */
  static Object amount(String text) {
    try {
      return text.matches("(?i)[^T]*[YMW].*") ? Period.parse(text) : Duration.parse(text);
    } catch (DateTimeException | ArithmeticException e) {
      throw new BadCell("is not a duration. Write it as P1Y2M3D, or as P3DT4H30M");
    }
  }

  /** The order that a date in figures shows, if only one of them can be the month. */
  static Optional<Convention> shownBy(String text) {
    Matcher date = YEAR_LAST.matcher(text);
    if (!date.matches()) {
      return Optional.empty();
    }
    boolean firstIsDay = Integer.parseInt(date.group(1)) > MONTHS;
    return firstIsDay == (Integer.parseInt(date.group(3)) > MONTHS)
        ? Optional.empty()
        : Optional.of(firstIsDay ? Convention.DAY_FIRST : Convention.MONTH_FIRST);
  }

  private static @Nullable OffsetDateTime read(String text, ZoneId zone) {
    for (DateTimeFormatter format : FORMATS) {
      ParsePosition end = new ParsePosition(0);
      if (format.parseUnresolved(text, end) != null && end.getIndex() == text.length()) {
        return resolve(format, text, zone);
      }
    }
    return null;
  }

  /** Rewrites the spellings that no pattern of java.time has. */
  private static String tidy(String cell, CellLocale spelling) {
    String text = YEAR_AFTER_TIME.matcher(cell).replaceFirst("$1 $3 $2");
    text = SHORT_MONTH.matcher(text).replaceFirst("$1");
    Matcher date = SHORT_YEAR.matcher(text);
    if (date.lookingAt()) {
      text = date.group(1) + year(date.group(2), spelling) + text.substring(date.end());
    }
    return text.endsWith("UTC") || text.endsWith("GMT")
        ? text.substring(0, text.length() - "UTC".length()) + "Z"
        : text;
  }

  private static String year(String figures, CellLocale spelling) {
    if (figures.length() > 2) {
      return figures;
    } else if (!spelling.states(Convention.DAY_FIRST) && !spelling.states(Convention.MONTH_FIRST)) {
      throw new BadCell(
          "is ambiguous: any of its parts may be the year. If it is the last, and from 1969 to 2068, give --date-order dmy or --date-order mdy");
    }
    return Integer.toString(
        FIRST_SHORT_YEAR + Math.floorMod(Integer.parseInt(figures) - FIRST_SHORT_YEAR, 100));
  }

  private static OffsetDateTime resolve(DateTimeFormatter format, String text, ZoneId zone) {
    try {
      TemporalAccessor parts = format.parse(text);
      LocalDateTime local =
          LocalDate.from(parts)
              .atTime(
                  requireNonNullElse(parts.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT));
      ZoneId named = requireNonNullElse(parts.query(TemporalQueries.zone()), zone);
      return local
          .atZone(requireNonNullElse(parts.query(TemporalQueries.offset()), named))
          .toOffsetDateTime();
    } catch (DateTimeException e) {
      throw new BadCell("names a day or a time that does not exist");
    }
  }

  /** Puts a date in figures in order, if it can be told which figure is the month. */
  private static String yearFirst(String text, CellLocale spelling) {
    Matcher date = YEAR_LAST.matcher(text);
    if (!date.matches()) {
      return text;
    }
    String year = year(date.group(4), spelling);
    int first = Integer.parseInt(date.group(1));
    int second = Integer.parseInt(date.group(3));
    // Where dates are written with points, the day comes first unless the file shows otherwise.
    boolean isClear = first == second || Math.min(first, second) > MONTHS;
    Convention order =
        shownBy(text)
            .or(
                () ->
                    isClear
                        ? Optional.of(Convention.DAY_FIRST)
                        : spelling.choose(Convention.DAY_FIRST, Convention.MONTH_FIRST))
            .or(() -> Optional.of(Convention.DAY_FIRST).filter(any -> date.group(2).equals(".")))
            .orElseThrow(
                () ->
                    new BadCell(
                        "is ambiguous: the day or the month may come first. Say which with --date-order dmy or --date-order mdy"));
    boolean isDayFirst = order == Convention.DAY_FIRST;
    if (!isClear && spelling.states(isDayFirst ? Convention.MONTH_FIRST : Convention.DAY_FIRST)) {
      throw new BadCell("contradicts --date-order " + (isDayFirst ? "mdy" : "dmy"));
    }
    return year
        + (isDayFirst ? "-" + second + "-" + first : "-" + first + "-" + second)
        + date.group(5);
  }

  private static DateTimeFormatter format(String date, String hourAndMinute, String halfOfDay) {
    return new DateTimeFormatterBuilder()
        .parseCaseInsensitive()
        .appendPattern(date + "[['T'][,][ ]" + hourAndMinute + "[:ss")
        .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
        .optionalEnd()
        .appendPattern(halfOfDay + "[ ][XXX][X]['['VV']']")
        .toFormatter(Locale.ENGLISH)
        .withResolverStyle(ResolverStyle.STRICT);
  }
}
