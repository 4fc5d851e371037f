package io.dorisgraph.internal.input;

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

    assertThatThrownBy(() -> reading.of(file)).hasMessageContaining("perhaps as --id id");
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
