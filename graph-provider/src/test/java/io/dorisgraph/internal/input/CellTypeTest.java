package io.dorisgraph.internal.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CellTypeTest {
  private static final CellLocale UNKNOWN = new CellLocale(Set.of(), Set::of);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          INT      | +7                          | 7
          INT      | 7.0                         | 7
          INT      | 1,234                       | 1234
          LONG     | 1,000,000                   | 1000000
          DOUBLE   | 1,5                         | 1.5
          DOUBLE   | 0,125                       | 0.125
          DOUBLE   | 1.234,5                     | 1234.5
          DOUBLE   | 1,234.5                     | 1234.5
          DOUBLE   | 1 234,567                   | 1234.567
          INT      | \uFF14\uFF12                | 42
          DOUBLE   | -inf                        | -Infinity
          FLOAT    | 1e-3                        | 0.001
          BOOLEAN  | TRUE                        | true
          DATETIME | 2024-03-31                  | 2024-03-31T00:00Z
          DATETIME | 2024-03-31T18:30:05.25+0200 | 2024-03-31T18:30:05.250+02:00
          DATETIME | 2024/3/31 8:30              | 2024-03-31T08:30Z
          DATETIME | 01.03.2024                  | 2024-03-01T00:00Z
          DATETIME | 31/03/2024                  | 2024-03-31T00:00Z
          DATETIME | 3/31/2024 6:30:00 PM        | 2024-03-31T18:30Z
          DATETIME | 31 mar 2024                 | 2024-03-31T00:00Z
          DATETIME | March 31, 2024              | 2024-03-31T00:00Z
          DATETIME | Sun, 31 Mar 2024 08:30 GMT  | 2024-03-31T08:30Z
          DATETIME | 2024-03-31 08:30:00 UTC     | 2024-03-31T08:30Z
          DATETIME | 31/03/2024 6:30PM           | 2024-03-31T18:30Z
          DATETIME | Mar. 31, 2024               | 2024-03-31T00:00Z
          DATETIME | 30 Sept 2024                | 2024-09-30T00:00Z
          DATETIME | Sun Mar 31 18:30:00 UTC 2024| 2024-03-31T18:30Z
          DATETIME | 20240331                    | 2024-03-31T00:00Z
          DATETIME | 2024-07-01T12:00[Asia/Baku] | 2024-07-01T12:00+04:00
          LONG     | 1.234.567                   | 1234567
          LONG     | 12,34,567                   | 1234567
          DURATION | P1Y2M                       | P1Y2M
          DURATION | P1DT2H                      | PT26H
          LOCALTIME| 6:30 pm                     | 18:30
          """)
  void readsAValueAsPeopleWriteIt(CellType type, String cell, String expected) {
    assertThat(type.parse(cell, UNKNOWN)).hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          INT      | 1.5        | is not a whole number
          INT      | 1.000      | is ambiguous
          INT      | 1,000      | is ambiguous
          INT      | None       | is not a number
          INT      | 10²        | is not a number
          BYTE     | 128        | is not a whole number that fits
          LONG     | 1.23E+15   | is in scientific notation
          DOUBLE   | 1,234      | is ambiguous
          DOUBLE   | 1d         | is not a number
          FLOAT    | 1e39       | is too large
          BOOLEAN  | maybe      | is neither true nor false
          DATETIME | 03/04/2024 | is ambiguous
          DATETIME | 2023-02-29 | names a day or a time that does not exist
          DATETIME | 45382      | is not a date
          DATETIME | 31/03/24   | is ambiguous
          LOCALTIME| 18:30+02:00| is not a time of day
          UUID     | 1-2-3-4-5  | is not a UUID
          """)
  void saysWhyItCannot(CellType type, String cell, String problem) {
    assertThatThrownBy(() -> type.parse(cell, UNKNOWN)).hasMessageStartingWith(problem);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          DOUBLE   | 1,234      | DECIMAL_COMMA | 1.234
          DOUBLE   | 1,234      | DECIMAL_POINT | 1234.0
          DOUBLE   | 1.234      | DECIMAL_COMMA | 1234.0
          DATETIME | 31-Mar-24  | DAY_FIRST     | 2024-03-31T00:00Z
          INT      | 1.000      | DECIMAL_COMMA | 1000
          INT      | 1.000      | DECIMAL_POINT | 1
          DATETIME | 03/04/2024 | DAY_FIRST     | 2024-04-03T00:00Z
          DATETIME | 03.04.2024 | MONTH_FIRST   | 2024-03-04T00:00Z
          DATETIME | 3/4/69     | MONTH_FIRST   | 1969-03-04T00:00Z
          DATETIME | 3/4/68     | DAY_FIRST     | 2068-04-03T00:00Z
          """)
  void aStatedConventionSettlesWhatIsAmbiguous(
      CellType type, String cell, Convention stated, String expected) {
    assertThat(type.parse(cell, new CellLocale(Set.of(stated), Set::of))).hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "DOUBLE|1.5|DECIMAL_COMMA",
        "DOUBLE|1,5|DECIMAL_POINT",
        "DATETIME|3/31/2024|DAY_FIRST",
        "DATETIME|31/3/2024|MONTH_FIRST"
      })
  void aCellThatShowsTheFlagToBeWrongIsRefused(CellType type, String cell, Convention stated) {
    assertThatThrownBy(() -> type.parse(cell, new CellLocale(Set.of(stated), Set::of)))
        .hasMessageStartingWith("contradicts --d");
  }
}
