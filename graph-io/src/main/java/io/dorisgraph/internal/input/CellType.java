package io.dorisgraph.internal.input;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.base.Enums;
import com.google.common.collect.ImmutableMap;
import io.dorisgraph.internal.value.Kind;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The types that a header can give a column. */
public enum CellType {
  STRING,
  CHAR,
  BOOLEAN,
  BYTE,
  SHORT,
  INT,
  LONG,
  FLOAT,
  DOUBLE,
  DATETIME,
  LOCALTIME,
  DURATION,
  // Neither Neptune nor Neo4j knows the rest.
  LOCALDATE,
  UUID,
  BIGINTEGER,
  BIGDECIMAL,
  /** Any properties at all, as the JSON of their exact entry. */
  EXACT;

  /** A graph has no type for Neo4j's points, or its times with an offset. */
  private static final ImmutableMap<String, CellType> OTHER_NAMES =
      ImmutableMap.of(
          "bool",
          BOOLEAN,
          "integer",
          INT,
          "date",
          DATETIME,
          "localdatetime",
          DATETIME,
          "point",
          STRING,
          "time",
          STRING);

  private static final Pattern NO_VALUE = Pattern.compile("(?i)\\s*(null|na|n/a|#n/a|\\\\N)?\\s*");
  private static final Pattern UUID_TEXT =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  public static Optional<CellType> named(String name) {
    return Enums.getIfPresent(CellType.class, name.toUpperCase(Locale.ROOT))
        .toJavaUtil()
        .or(() -> Optional.ofNullable(OTHER_NAMES.get(name.toLowerCase(Locale.ROOT))));
  }

  public static String names() {
    return Stream.of(values()).map(CellType::toString).collect(joining(", "));
  }

  /** Whether the cell is one of the ways to write that there is no value, and cannot be one. */
  boolean isAbsent(String cell) {
    return this == CHAR
        ? cell.isEmpty()
        : this != STRING
            && (cell.isEmpty() || !Character.isDigit(cell.charAt(0)))
            && NO_VALUE.matcher(cell).matches();
  }

  /** Throws {@link BadCell}. */
  public Object parse(String cell, CellLocale spelling) {
    return parse(cell, spelling, ZoneOffset.UTC);
  }

  /** Takes the zone of times that name none. */
  Object parse(String cell, CellLocale spelling, ZoneId zone) {
    String text = this == STRING || this == CHAR || this == EXACT ? cell : normal(cell);
    try {
      return switch (this) {
        case STRING, EXACT -> text;
        case CHAR -> character(text);
        case BOOLEAN -> truth(text);
        case BYTE -> NumberCells.whole(text, spelling).byteValueExact();
        case SHORT -> NumberCells.whole(text, spelling).shortValueExact();
        case INT -> NumberCells.whole(text, spelling).intValueExact();
        case LONG -> NumberCells.whole(text, spelling).longValueExact();
        case BIGINTEGER -> NumberCells.whole(text, spelling);
        case FLOAT, DOUBLE -> fraction(text, spelling);
        case BIGDECIMAL -> new BigDecimal(NumberCells.decimal(text, spelling));
        case DATETIME -> DateCells.parse(text, spelling, zone);
        case LOCALDATE -> DateCells.parse(text, spelling, zone).toLocalDate();
        case LOCALTIME -> DateCells.time(text);
        case DURATION -> DateCells.amount(text);
        case UUID -> uuid(text);
      };
    } catch (ArithmeticException e) {
      throw new BadCell("is not a whole number that fits the type " + this);
    }
  }

  /** The convention that a cell of this type shows its file to follow, if any. */
  Optional<Convention> shownBy(String cell) {
    return switch (this) {
      case BYTE, SHORT, INT, LONG, BIGINTEGER, FLOAT, DOUBLE, BIGDECIMAL ->
          NumberCells.shownBy(normal(cell));
      case DATETIME, LOCALDATE -> DateCells.shownBy(normal(cell));
      default -> Optional.empty();
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  /**
   * This turns full-width digits, no-break spaces and typeset minus signs into plain ones. It
   * leaves a power alone, or 10² would be read as 102.
   */
  static String normal(String cell) {
    if (CharMatcher.ascii().matchesAllOf(cell)
        || cell.codePoints().anyMatch(each -> Character.getType(each) == Character.OTHER_NUMBER)) {
      return cell.strip();
    }
    return Normalizer.normalize(cell, Normalizer.Form.NFKC).replace('−', '-').strip();
  }

  private static char character(String text) {
    if (text.length() != 1) {
      throw new BadCell("is not a single character");
    }
    return text.charAt(0);
  }

  private static boolean truth(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "t", "yes", "y", "1" -> true;
      case "false", "f", "no", "n", "0" -> false;
      default -> throw new BadCell("is neither true nor false");
    };
  }

  private static Object uuid(String text) {
    if (!UUID_TEXT.matcher(text).matches()) {
      throw new BadCell("is not a UUID");
    }
    return Kind.UNIQUE_ID.parse(text);
  }

  private Object fraction(String text, CellLocale spelling) {
    String special =
        switch (text.toLowerCase(Locale.ROOT)) {
          case "nan" -> "NaN";
          case "infinity", "+infinity", "inf" -> "Infinity";
          case "-infinity", "-inf" -> "-Infinity";
          default -> null;
        };
    Number number =
        (Number)
            (this == FLOAT ? Kind.FLOAT : Kind.DOUBLE)
                .parse(special == null ? NumberCells.decimal(text, spelling) : special);
    if (special == null && Double.isInfinite(number.doubleValue())) {
      throw new BadCell("is too large for the type " + this);
    }
    return number;
  }
}
