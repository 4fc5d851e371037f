package io.dorisgraph.internal.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Map;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetFileTest {
  @TempDir Path folder;

  @Test
  void readsColumnsByTheirOwnTypes() throws IOException, SQLException {
    Path file =
        write(
            """
            SELECT 7.0::DOUBLE AS id, 1.50::DECIMAL(4, 2) AS price, DATE '1500-01-02' AS born,
              TIMESTAMP '2024-03-31 02:30:00' AS seen, [1, NULL] AS "some", {city: 'Oslo'} AS home,
              NULL::INT AS gone, '12' AS "age:int", 'x' AS "rdf:type"
            """);
    Reading reading = new Reading(folder);
    String expected =
        "7 p age=int:12 born=datetime:1500-01-02T00:00Z home=map:{city=Oslo} price=bigdecimal:1.50 rdf:type=x seen=datetime:2024-03-31T02:30Z some=list:[1, null]";

    assertThat(reading.of(file)).containsExactly(expected);
    assertThat(reading.naming(Map.of(), "id").of(file)).containsExactly(expected);
    assertThat(reading.of("p.parquet.gz", Reading.gzip(Files.readAllBytes(file))))
        .containsExactly(expected);
    assertThatThrownBy(
            () -> reading.of("cut.parquet", Arrays.copyOf(Files.readAllBytes(file), 100)))
        .hasMessageContaining("cut.parquet: the file is damaged");
  }

  @Test
  void readsWhatDataFramesWrite() throws IOException, SQLException {
    Path file =
        write(
            """
            SELECT 'a' AS id, 12345678::DOUBLE AS people, '2024-03-31 04:30:00.123456789+02'::TIMESTAMPTZ_NS AS seen,
              {"a TIMESTAMP, b": [TIMESTAMP '2024-03-31 02:30:00']} AS nested
            """);
    TimeZone usual = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("Europe/Oslo"));
    try {
      assertThat(
              new Reading(folder)
                  .naming(Map.of("people", CellType.LONG, "year", CellType.INT), "id")
                  .of("town/year=2023/land=a%20b/16edc5-0.parquet", Files.readAllBytes(file)))
          .containsExactly(
              "a town land=a b nested=map:{a TIMESTAMP, b=[2024-03-31T02:30Z]} people=long:12345678 seen=datetime:2024-03-31T02:30:00.123456789Z year=int:2023");
    } finally {
      TimeZone.setDefault(usual);
    }
  }

  @Test
  void theNamesOfFoldersGetTheTypeThatHoldsThemAll() throws IOException, SQLException {
    byte[] part = Files.readAllBytes(write("SELECT 'a' AS id, '7' AS n"));
    Reading reading = new Reading(folder);
    reading.of("t/year=2023/month=01/0.parquet", part);
    reading.of("t/year=2024/month=12/0.parquet", part);

    assertThat(reading.of(folder.resolve("t")))
        .containsExactly("a t month=01 n=7 year=int:2023", "a t month=12 n=7 year=int:2024");
  }

  @Test
  void nestedTimestampsKeepTheirNanoseconds() throws IOException, SQLException {
    Path file =
        write(
            "SELECT 'a' AS id, {t: ['2024-03-31 02:30:00.123456789'::TIMESTAMP_NS, NULL], s: 'x'} AS v");

    assertThat(new Reading(folder).of(file))
        .containsExactly("a p v=map:{t=[2024-03-31T02:30:00.123456789Z, null], s=x}");
  }

  @Test
  void namesThatDifferOnlyInCaseAreTwoKeys() throws IOException, SQLException {
    byte[] file = patched(write("SELECT 'a' AS id, {x: 1} AS name, 2 AS Nxme"), "Nxme", "Name");

    assertThat(new Reading(folder).of("p.parquet", file))
        .containsExactly("a p Name=int:2 name=map:{x=1}");
  }

  @Test
  void aDecimalIsRoundedOnlyOnRequest() throws IOException, SQLException {
    // In the footer, the precision is a field of Thrift's: 0x15, and then twice the number.
    byte[] file =
        patched(write("SELECT 'a' AS id, 1.5::DECIMAL(38, 1) AS n"), "\u0015L", "\u0015P");
    Reading reading = new Reading(folder);

    assertThatThrownBy(() -> reading.of("p.parquet", file))
        .hasMessageContaining("column 2 (n): a decimal of over 38 digits")
        .hasMessageContaining("--type n=double");
    assertThat(reading.naming(Map.of("n", CellType.DOUBLE)).of("p.parquet", file))
        .containsExactly("a p n=double:1.5");
  }

  /** Makes a file that DuckDB would not write. */
  private static byte[] patched(Path file, String bytes, String others) throws IOException {
    return Files.readString(file, ISO_8859_1).replace(bytes, others).getBytes(ISO_8859_1);
  }

  private Path write(String query) throws IOException, SQLException {
    Path plain = folder.resolve("plain");
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      statement.execute("COPY (" + query + ") TO '" + plain + "' (FORMAT parquet)");
    }
    return Files.move(
        plain, Files.createDirectory(folder.resolve("it's [a]=1")).resolve("p.parquet"));
  }
}
