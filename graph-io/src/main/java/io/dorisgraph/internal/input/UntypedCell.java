package io.dorisgraph.internal.input;

import static io.dorisgraph.internal.input.CellType.BIGDECIMAL;
import static io.dorisgraph.internal.input.CellType.BIGINTEGER;
import static io.dorisgraph.internal.input.CellType.BOOLEAN;
import static io.dorisgraph.internal.input.CellType.DATETIME;
import static io.dorisgraph.internal.input.CellType.DOUBLE;
import static io.dorisgraph.internal.input.CellType.INT;
import static io.dorisgraph.internal.input.CellType.LONG;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What a cell could be, in a column that has no type.
 *
 * @param types those that would hold it with nothing lost
 * @param shown the convention that it can only be read under
 */
record UntypedCell(Form form, Set<CellType> types, Optional<Convention> shown) {
  /** How a cell is written, as far as that bears on its column's type. */
  enum Form {
    TEXT,
    /** Like a number or a date, but it would lose something as one, as 007 and +47 would. */
    CODE,
    CLEAR,
    NOT_FINITE,
    DECIMAL_COMMA,
    /** Digits in groups with no decimals, as in a telephone number or an IP address too. */
    GROUPS,
    /** Such as 1.234. */
    AMBIGUOUS_POINT,
    /** Such as 1,234. */
    AMBIGUOUS_COMMA,
    /** Such as 03/04/2024. */
    AMBIGUOUS_DATE;

    /** The types of a cell of this form, as its file means it. Throws {@link BadCell}. */
    Set<CellType> settle(String cell, CellLocale spelling) {
      return switch (this) {
        case AMBIGUOUS_POINT, AMBIGUOUS_COMMA ->
            typesOf(NumberCells.decimal(CellType.normal(cell), spelling));
        case AMBIGUOUS_DATE -> {
          DATETIME.parse(cell, spelling);
          yield Set.of(DATETIME);
        }
        default -> EnumSet.allOf(CellType.class);
      };
    }
  }

  /** A double holds any decimal of this many digits. */
  private static final int SAFE_DIGITS = 15;

  private static final int INT_DIGITS = 9;
  private static final ImmutableSet<CellType> ANY_NUMBER =
      Sets.immutableEnumSet(INT, LONG, BIGINTEGER, DOUBLE, BIGDECIMAL);
  private static final ImmutableSet<CellType> FRACTION = Sets.immutableEnumSet(DOUBLE, BIGDECIMAL);
  private static final UntypedCell TEXT = of(Form.TEXT);
  private static final UntypedCell CODE = of(Form.CODE);
  private static final UntypedCell SMALL_WHOLE =
      new UntypedCell(Form.CLEAR, ANY_NUMBER, Optional.empty());

  private static final CharMatcher DIGITS = CharMatcher.inRange('0', '9');
  private static final CharMatcher EXPONENT = CharMatcher.anyOf("eE");
  private static final Pattern NOT_FINITE = Pattern.compile("(?i)nan|-?inf(inity)?");
  private static final Pattern PADDED = Pattern.compile("\\+|-?0\\d");
  private static final Pattern SHORT_YEAR =
      Pattern.compile("\\d\\d?([/-])(\\d\\d?|\\p{Alpha}{3})\\1\\d\\d");

  /** Three numbers with points between them are a version, unless they are as wide as a date's. */
  private static final Pattern VERSION =
      Pattern.compile(
          "(?!(\\d\\d?\\.\\d\\d?\\.\\d{4}|(\\d\\d)?\\d\\d\\.\\d\\d\\.\\d\\d)$)\\d++\\.\\d++\\.\\d++");

  private static final int MAX_DATE_LENGTH = 64;

  /** Takes the conventions that the user has stated. */
  static UntypedCell of(String cell, Set<Convention> stated) {
    if (cell.length() <= INT_DIGITS && DIGITS.matchesAllOf(cell) && cell.charAt(0) != '0') {
      return SMALL_WHOLE;
    } else if (cell.equalsIgnoreCase("true") || cell.equalsIgnoreCase("false")) {
      return of(Form.CLEAR, BOOLEAN);
    } else if (NOT_FINITE.matcher(cell).matches()) {
      return of(Form.NOT_FINITE, DOUBLE);
    }
    String text = CellType.normal(cell);
    boolean hasPadding = !CharMatcher.whitespace().trimFrom(cell).equals(cell);
    if (hasPadding || DIGITS.matchesNoneOf(text)) {
      return TEXT;
    }
    return number(text, stated).orElseGet(() -> date(text, stated));
  }

  private static UntypedCell of(Form form, CellType... types) {
    return new UntypedCell(form, Set.of(types), Optional.empty());
  }

  private static Optional<UntypedCell> number(String text, Set<Convention> stated) {
    String point = NumberCells.withPoint(text);
    String comma = NumberCells.withComma(text);
    if (point == null && comma == null) {
      return Optional.empty();
    } else if (PADDED.matcher(text).lookingAt()
        || (point == null && stated.contains(Convention.DECIMAL_POINT))
        || (comma == null && stated.contains(Convention.DECIMAL_COMMA))) {
      return Optional.of(CODE);
    } else if (point != null && comma != null && !point.equals(comma)) {
      Form form = text.contains(",") ? Form.AMBIGUOUS_COMMA : Form.AMBIGUOUS_POINT;
      return Optional.of(new UntypedCell(form, ANY_NUMBER, Optional.empty()));
    }
    String plain = requireNonNullElse(point, comma);
    Form form = Form.CLEAR;
    if (point == null && text.contains(",")) {
      form = Form.DECIMAL_COMMA;
    } else if (!plain.equals(text) && !plain.contains(".") && !text.contains(",")) {
      form = Form.GROUPS;
    }
    Optional<Convention> shown =
        Optional.of(point == null ? Convention.DECIMAL_COMMA : Convention.DECIMAL_POINT)
            .filter(any -> point == null || comma == null);
    return Optional.of(new UntypedCell(form, typesOf(plain), shown));
  }

  /** Takes a number with a decimal point and no grouping. */
  private static Set<CellType> typesOf(String plain) {
    boolean hasExponent = EXPONENT.matchesAnyOf(plain);
    boolean isWhole = !hasExponent && !plain.contains(".") && !plain.equals("-0");
    if (!isWhole && !hasExponent && plain.length() <= SAFE_DIGITS) {
      return FRACTION;
    }
    BigDecimal exact = new BigDecimal(plain);
    Set<CellType> types = EnumSet.noneOf(CellType.class);
    double nearest = Double.parseDouble(plain);
    if (hasExponent && (Double.isInfinite(nearest) || (nearest == 0 && exact.signum() != 0))) {
      // Such as 7e4012, which is likelier to be hexadecimal.
      return types;
    }
    types.add(BIGDECIMAL);
    if (Double.isFinite(nearest) && keepsDigits(nearest, exact)) {
      types.add(DOUBLE);
    }
    if (isWhole) {
      int bits = exact.toBigIntegerExact().bitLength();
      types.add(BIGINTEGER);
      types.addAll(bits < Long.SIZE ? Set.of(LONG) : Set.of());
      types.addAll(bits < Integer.SIZE ? Set.of(INT) : Set.of());
    }
    return types;
  }

  /** Programs write a double either with the fewest digits that name it, or rounded to some. */
  private static boolean keepsDigits(double nearest, BigDecimal exact) {
    return BigDecimal.valueOf(nearest).compareTo(exact) == 0
        || new BigDecimal(nearest).round(new MathContext(exact.precision())).compareTo(exact) == 0;
  }

  /** A date-time keeps the offset of a zone such as [Europe/Oslo], but would lose its name. */
  private static UntypedCell date(String text, Set<Convention> stated) {
    if (text.length() > MAX_DATE_LENGTH || text.endsWith("]") || VERSION.matcher(text).matches()) {
      return TEXT;
    } else if (isDate(text, new CellLocale(stated, Set::of))) {
      return new UntypedCell(Form.CLEAR, Set.of(DATETIME), DateCells.shownBy(text));
    } else if (isDate(text, new CellLocale(stated, () -> Set.of(Convention.DAY_FIRST)))) {
      return of(Form.AMBIGUOUS_DATE, DATETIME);
    }
    return SHORT_YEAR.matcher(text).lookingAt() ? CODE : TEXT;
  }

  private static boolean isDate(String text, CellLocale spelling) {
    try {
      DATETIME.parse(text, spelling);
      return true;
    } catch (BadCell e) {
      return false;
    }
  }
}
