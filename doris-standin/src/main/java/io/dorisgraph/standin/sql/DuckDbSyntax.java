package io.dorisgraph.standin.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.regex.Pattern;

/** Writes names and texts in DuckDB's SQL. */
final class DuckDbSyntax {

  /**
   * Other texts are written in hex, so that code which searches the SQL cannot match within them.
   */
  private static final Pattern PLAIN = Pattern.compile("[\\w$.,:\"/{}\\[\\]-]*+");

  private DuckDbSyntax() {}

  static String quote(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  static String literal(String text) {
    if (PLAIN.matcher(text).matches()) {
      return "CAST('" + text + "' AS VARCHAR)";
    }
    return "decode(from_hex('" + HexFormat.of().formatHex(text.getBytes(UTF_8)) + "'))";
  }
}
