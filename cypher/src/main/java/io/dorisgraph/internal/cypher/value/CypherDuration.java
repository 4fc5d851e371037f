package io.dorisgraph.internal.cypher.value;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.Period;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.Comparator;
import java.util.function.UnaryOperator;

/**
 * An amount of time. Months and days have no fixed length, so they are kept apart.
 *
 * @param nanos from 0 up to a second, also in a negative duration
 */
public record CypherDuration(long months, long days, long seconds, int nanos)
    implements Comparable<CypherDuration> {
  public static final long SECONDS_PER_DAY = 86_400;
  private static final long NANOS_PER_SECOND = 1_000_000_000;
  private static final BigDecimal DAYS_PER_MONTH = new BigDecimal("30.436875");
  private static final Comparator<CypherDuration> ORDER =
      Comparator.comparing(CypherDuration::meanSeconds)
          .thenComparingLong(CypherDuration::months)
          .thenComparingLong(CypherDuration::days);

  public static CypherDuration of(long months, long days, long seconds, long nanos) {
    return new CypherDuration(
        months,
        days,
        Math.addExact(seconds, Math.floorDiv(nanos, NANOS_PER_SECOND)),
        (int) Math.floorMod(nanos, NANOS_PER_SECOND));
  }

  public static CypherDuration of(Period period, Duration time) {
    return new CypherDuration(
        period.toTotalMonths(), period.get(ChronoUnit.DAYS), time.getSeconds(), time.getNano());
  }

  /** The fraction of a month becomes days, by a month's mean length, and that of a day seconds. */
  public static CypherDuration of(BigDecimal months, BigDecimal days, BigDecimal seconds) {
    BigDecimal allDays = days.add(fraction(months).multiply(DAYS_PER_MONTH));
    BigDecimal allSeconds =
        seconds.add(fraction(allDays).multiply(BigDecimal.valueOf(SECONDS_PER_DAY)));
    return of(
        whole(months),
        whole(allDays),
        whole(allSeconds),
        whole(fraction(allSeconds).movePointRight(9)));
  }

  public CypherDuration plus(CypherDuration other) {
    return of(
        Math.addExact(months, other.months),
        Math.addExact(days, other.days),
        Math.addExact(seconds, other.seconds),
        (long) nanos + other.nanos);
  }

  public CypherDuration negated() {
    return scaled(BigDecimal::negate);
  }

  /** Applies a multiplication or a division to each part. */
  public CypherDuration scaled(UnaryOperator<BigDecimal> scale) {
    return of(
        scale.apply(BigDecimal.valueOf(months)),
        scale.apply(BigDecimal.valueOf(days)),
        scale.apply(exactSeconds()));
  }

  public Duration time() {
    return Duration.ofSeconds(seconds, nanos);
  }

  /** A date takes only its whole days, and a time of day only its seconds. */
  public Temporal addTo(Temporal moment) {
    if (moment instanceof LocalDate date) {
      return date.plusMonths(months).plusDays(days + seconds / SECONDS_PER_DAY);
    }
    return (moment.isSupported(ChronoUnit.DAYS)
            ? moment.plus(months, ChronoUnit.MONTHS).plus(days, ChronoUnit.DAYS)
            : moment)
        .plus(time());
  }

  @Override
  public int compareTo(CypherDuration other) {
    return ORDER.compare(this, other);
  }

  @Override
  public String toString() {
    BigDecimal[] hours = exactSeconds().divideAndRemainder(BigDecimal.valueOf(3_600));
    BigDecimal[] minutes = hours[1].divideAndRemainder(BigDecimal.valueOf(60));
    String date =
        part(BigDecimal.valueOf(months / 12), "Y")
            + part(BigDecimal.valueOf(months % 12), "M")
            + part(BigDecimal.valueOf(days), "D");
    String time = part(hours[0], "H") + part(minutes[0], "M") + part(minutes[1], "S");
    return "P" + date + (!time.isEmpty() ? "T" + time : date.isEmpty() ? "T0S" : "");
  }

  private BigDecimal exactSeconds() {
    return BigDecimal.valueOf(seconds).add(BigDecimal.valueOf(nanos, 9));
  }

  private BigDecimal meanSeconds() {
    return BigDecimal.valueOf(months)
        .multiply(DAYS_PER_MONTH)
        .add(BigDecimal.valueOf(days))
        .multiply(BigDecimal.valueOf(SECONDS_PER_DAY))
        .add(exactSeconds());
  }

  private static String part(BigDecimal amount, String unit) {
    return amount.signum() == 0 ? "" : amount.stripTrailingZeros().toPlainString() + unit;
  }

  private static BigDecimal fraction(BigDecimal amount) {
    return amount.remainder(BigDecimal.ONE);
  }

  private static long whole(BigDecimal amount) {
    return amount.toBigInteger().longValueExact();
  }
}
