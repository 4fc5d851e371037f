package io.dorisgraph.standin.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.Connection;
import java.sql.SQLException;
import org.duckdb.DuckDBFunctions;

/**
 * What a column does with a text that is too long. Each INSERT calls these for most of its columns,
 * and DuckDB plans a Java function much faster than the same rule in SQL.
 */
final class TextWidths {

  /**
   * What a STRING holds by default
   * (docs/sql-manual/basic-element/sql-data-types/string-type/STRING.md).
   */
  private static final int STRING_BYTES = 1 << 20;

  private TextWidths() {}

  static void register(Connection connection) throws SQLException {
    DuckDBFunctions.scalarFunction()
        .withName("varchar_store")
        .withParameters(String.class, Integer.class)
        .withReturnType(String.class)
        .withFunction((String text, Integer width) -> text == null ? null : cut(text, width))
        .register(connection);
    DuckDBFunctions.scalarFunction()
        .withName("string_store")
        .withParameter(String.class)
        .withReturnType(String.class)
        .withFunction((String text) -> text == null ? null : requireFits(text))
        .register(connection);
  }

  /**
   * The width of a VARCHAR is in bytes
   * (docs/sql-manual/basic-element/sql-data-types/string-type/VARCHAR.md), and a longer text is cut
   * off without a warning (apache/doris issue 55325).
   */
  private static String cut(String text, int width) {
    int bytes = text.getBytes(UTF_8).length;
    if (bytes <= width) {
      return text;
    }
    int characters = bytes == text.length() ? width : width / 4;
    return text.substring(0, text.offsetByCodePoints(0, characters));
  }

  private static String requireFits(String text) {
    TableShape.require(
        text.getBytes(UTF_8).length <= STRING_BYTES, "Insert has filtered data in strict mode");
    return text;
  }
}
