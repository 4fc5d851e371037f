package io.dorisgraph.internal.sql.dialect;

import static org.assertj.core.api.Assertions.assertThat;

import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.value.PrintedJson;
import org.junit.jupiter.api.Test;

class DorisDialectTest {
  private final DorisDialect dialect = new DorisDialect();

  @Test
  void escapesBackslashesAndQuotesInLiterals() {
    assertThat(dialect.toRDBSStringLiteral("a\\' OR 1=1 --\0\n"))
        .isEqualTo("'a\\\\'' OR 1=1 --\\0\\n'");
  }

  @Test
  void writesNoTwoDoubleQuotesInARow() {
    assertThat(dialect.textLiteral("\"a\"\"\"")).isEqualTo("'\"a\"\\\"\\\"'");
  }

  @Test
  void restoresWhatPrintingLoses() {
    assertThat(
            PrintedJson.document(
                "{\"a\":\"bool\",\"b.c\":\"double\",\"gone\":\"int\"}\n{\"a\":1,\"b\":{\"c\":1},\"d\":1}"))
        .isEqualTo("{\"a\":true,\"b\":{\"c\":1.0},\"d\":1}");
    assertThat(PrintedJson.document("object\n{\"a\":true}")).isEqualTo("{\"a\":true}");
    assertThat(PrintedJson.document("{}\n")).isEqualTo("{}");
    assertThat(dialect.parse("0.3 5.551115123125783e-17", SqlType.DOUBLE)).isEqualTo(0.1 + 0.2);
    assertThat(dialect.parse("-Infinity NaN", SqlType.DOUBLE)).isEqualTo(Double.NEGATIVE_INFINITY);
  }

  @Test
  void doublesBackticksInNames() {
    assertThat(dialect.maybeWrapInQoutes("a`b")).isEqualTo("`a``b`");
  }

  @Test
  void skipsWithALimitThatDoesNotOverflow() {
    assertThat(dialect.getSkipClause(7)).isEqualTo(" LIMIT 4611686018427387897 OFFSET 7");
  }
}
