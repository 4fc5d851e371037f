package io.dorisgraph.internal.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The types that columns get where a plain header gives none. */
class TypeInferenceTest {
  @TempDir Path folder;
  private Reading reading;

  @BeforeEach
  void start() {
    reading = new Reading(folder);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          9 & 31 & -4 & 0                      | int:9 & int:31 & int:-4 & int:0
          9 & 5000000000                       | long:9 & long:5000000000
          9 & 123456789012345678901            | biginteger:9 & biginteger:123456789012345678901
          9 & 0.5 & 1e3 & NaN                  | double:9.0 & double:0.5 & double:1000.0 & special-double:NaN
          0.30000000000000004 & 0.5            | double:0.30000000000000004 & double:0.5
          0.5 & 9007199254740993               | bigdecimal:0.5 & bigdecimal:9007199254740993
          0.12345678901234567890123            | bigdecimal:0.12345678901234567890123
          1,234.5 & 1,234                      | double:1234.5 & double:1234.0
          12,5 & 1.234,5 & 1,234               | double:12.5 & double:1234.5 & double:1.234
          7 & 1 234                            | int:7 & int:1234
          ４２                                 | int:42
          TRUE & false                         | boolean:true & boolean:false
          2024-03-31 & 31 Mar 2024             | datetime:2024-03-31T00:00Z & datetime:2024-03-31T00:00Z
          03/04/2024 & 31/12/2024              | datetime:2024-04-03T00:00Z & datetime:2024-12-31T00:00Z
          """)
  void aColumnGetsTheNarrowestTypeThatHoldsAllItsCells(String cells, String values)
      throws IOException {
    assertThat(valuesOf(cells)).isEqualTo(values);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "90210 & 01234",
        "5 & +47",
        "1.5 & -00.5",
        "9 & 31 & many",
        "1.234 & n.a.",
        "1.5 & 2,5",
        "10² & 5",
        "192.168.100.200 & 172.217.169.110",
        "555 123 456",
        "7e4012 & 123",
        "2024.1.2 & 2023.3.4",
        "31/03/24",
        "2024-07-01T12:00[Asia/Baku]",
        "2024-03-31 & 7",
        "NA & NULL",
        "Nan",
        "yes & no"
      })
  void aColumnThatWouldChangeStaysText(String cells) throws IOException {
    assertThat(valuesOf(cells)).isEqualTo(cells);
  }

  @Test
  void theLastCellCountsAndIsNamed() throws IOException {
    List<String> rows =
        reading.of("p.csv", "id,zip,n\n" + "a,90210,1\n".repeat(200_000) + "b,01234,NA\n");

    assertThat(rows).startsWith("a p n=int:1 zip=90210").endsWith("b p zip=01234");
    assertThat(reading.notices).hasSize(2).endsWith("Inferred for vertices: 'n' int.");
    assertThat(reading.notices.get(0))
        .contains("'zip' stays text", "line 200002, column 2 (zip) has '01234'");
  }

  @Test
  void aKeyHasOneTypeInAllFiles() throws IOException {
    Files.writeString(folder.resolve("a.csv"), "id,zip,w,n\n1,90210,9,1\n");
    Files.writeString(folder.resolve("b.csv"), "id,zip,w\n2,01234,0.5\n");
    Files.writeString(folder.resolve("c.csv"), "~id,n:long\n3,2\n");
    Files.writeString(folder.resolve("e.csv"), "source,target,zip\n1,2,7\n");

    assertThat(reading.of(folder))
        .containsExactly(
            "1 a n=long:1 w=double:9.0 zip=90210",
            "2 b w=double:0.5 zip=01234",
            "3 c n=long:2",
            "null e 1>2 zip=int:7");
  }

  @Test
  void aTableOfVerticesAndEdgesDeclaresTypesForBoth() throws IOException {
    Files.writeString(
        folder.resolve("g.csv"), "~id,~from,~to,zip:string,w:string\na,,,01234,\ne,a,a,,x\n");
    Files.writeString(folder.resolve("p.csv"), "id,zip,w\nb,90210,7\n");

    assertThat(reading.of(folder)).endsWith("b p w=int:7 zip=90210");
  }

  @Test
  void groupsOfThreeDigitsAmongCommasMayBeAList() throws IOException {
    String file = "id,rooms\na,\"101,102,103\"\nb,\"104,105\"\nc,106\n";

    assertThat(reading.of("p.csv", file))
        .containsExactly("a p rooms=101,102,103", "b p rooms=104,105", "c p rooms=106");
    assertThat(reading.notices)
        .singleElement()
        .asString()
        .contains("line 2, column 2 (rooms) has '101,102,103', which may be a list");
    assertThat(reading.of("p.csv", file + "d,\"1,200\"\n")).startsWith("a p rooms=int:101102103");
    assertThat(reading.of("p.csv", file + "d,0.5\n")).contains("b p rooms=double:104105.0");
    reading.conventions = Set.of(Convention.DECIMAL_POINT);
    assertThat(reading.of("p.csv", file)).startsWith("a p rooms=int:101102103");
  }

  @Test
  void aDecimalCommaDoesNotSettleALonePoint() {
    assertThatThrownBy(() -> reading.of("p.csv", "id;n\na;1.234\nb;2,5\n"))
        .hasMessageContainingAll("line 2, column 2 (n): '1.234' is ambiguous", "--decimal comma");
  }

  @Test
  void formatsAndFlagsCanKeepText() throws IOException {
    assertThat(reading.of("p.csv", "~id,n\n1,9\n")).containsExactly("1 p n=9");
    assertThat(reading.of("p.csv", ":ID,n\n1,9\n")).containsExactly("1 p n=9");
    assertThat(reading.of("p.jsonl", "{\"id\":1,\"n\":\"9\"}")).containsExactly("1 p n=9");
    assertThat(reading.of("p.csv", "id,n\n1.50,\" 9\"\n")).containsExactly("1.50 p n= 9");
    assertThat(reading.of("p.csv", "id,n\n1,\"1,2\"\n")).containsExactly("1 p n=1,2");
    assertThat(reading.naming(Map.of("n", CellType.STRING)).of("p.csv", "id,n,m\n1,9,9\n"))
        .containsExactly("1 p m=int:9 n=9");
    reading.infersTypes = false;
    assertThat(reading.of("p.csv", "id;n;m\n1;9;1.234\n")).containsExactly("1 p m=1.234 n=9");
  }

  @Test
  void anAmbiguousDateNamesItsFlag() throws IOException {
    assertThatThrownBy(() -> valuesOf("03/04/2024"))
        .hasMessageContaining("line 2, column 2 (v): '03/04/2024' is ambiguous")
        .hasMessageContaining("--date-order dmy");
    reading.conventions = Set.of(Convention.MONTH_FIRST);
    assertThat(valuesOf("03/04/2024")).isEqualTo("datetime:2024-03-04T00:00Z");
  }

  private String valuesOf(String cells) throws IOException {
    List<String> rows = reading.of("p.tsv", "id\tv\na\t" + cells.replace(" & ", "\na\t"));
    return String.join(" & ", Lists.transform(rows, row -> row.replace("a p v=", "")));
  }
}
