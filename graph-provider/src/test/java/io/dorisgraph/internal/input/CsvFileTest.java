package io.dorisgraph.internal.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableListMultimap;
import io.dorisgraph.internal.row.Field;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CsvFileTest {
  @TempDir Path folder;
  private Reading reading;

  @BeforeEach
  void start() {
    reading = new Reading(folder);
  }

  @Test
  void flagsNameTheColumnsOfPlainFiles() throws IOException {
    reading.naming(Map.of("AGE", CellType.INT), "id", "kind", "src", "dst");
    Files.writeString(folder.resolve("a.csv"), "Staff list\n\nID;Kind;Age;src\n7;person;36;web\n");
    Files.writeString(folder.resolve("knows.csv"), ",src,dst,w:double\n0,7,7,0.5\n");

    assertThat(reading.of(folder))
        .containsExactly("7 person Age=int:36 src=web", "null knows 7>7 w=double:0.5");
  }

  @Test
  void saysWhichFlagsAPlainFileNeeds() {
    assertThatThrownBy(() -> reading.of("e.csv", "Edges\nSource,Target,Weight\na,b,1\n"))
        .hasMessageContaining("among 'Source', 'Target', 'Weight'")
        .hasMessageContaining("perhaps as --from Source --to Target");
    assertThatThrownBy(
            () ->
                reading
                    .naming(Map.of(), "id", null, "src", "dts")
                    .of("e.csv", "id,src,dst\n1,a,b\n"))
        .hasMessageContaining(
            "no file has the column 'dts', which --to names. The nearest are 'dst'");
  }

  @Test
  void otherCellsSettleAnAmbiguousOne() throws IOException {
    assertThat(
            reading.of(
                "p.csv",
                "~id;w:double;n:int;d:date\na;1,234;1.000;03/04/2024\nb;0,5;7;31/12/2024\n"))
        .startsWith("a p d=datetime:2024-04-03T00:00Z n=int:1000 w=double:1.234");
    assertThatThrownBy(() -> reading.of("p.csv", "~id;w:double\na;1.234\nb;0,5\n"))
        .hasMessageContaining("line 2, column 2 (w:double): '1.234' is ambiguous")
        .hasMessageContaining("--decimal comma");
    assertThatThrownBy(
            () -> reading.of("p.csv", "~id,d:date\na,03/04/2024\nb,31/12/2024\nc,12/31/2024\n"))
        .hasMessageContaining("--date-order dmy");
  }

  @Test
  void quotesKeepPaddingEmptyTextAndLineBreaks() throws IOException {
    assertThat(
            reading.of(
                "p.csv",
                "~id , a , b,c,d,n:int\r\n x ,  one\t, \" two \" ,\"\",\"1\r\n2\",NULL\r\n"))
        .containsExactly("x p a=one b= two  c= d=1\n2");
  }

  @Test
  void whatOnlyLooksLikeDataIsRefused() throws IOException {
    assertThatThrownBy(() -> reading.of("p.csv", "~id,n:int\nsum,1\nTotal,1\n\n"))
        .hasMessageContaining("line 3: this row looks like a spreadsheet's total");
    assertThat(reading.of("p.csv", "~id,n:int\n\"Total\",1\n")).containsExactly("Total p n=int:1");
    assertThatThrownBy(() -> reading.of("p.csv", ",~id\nVolvo,1\n"))
        .hasMessageContaining("column 1: the header has no name");
  }

  @Test
  void aRowIsNeverTakenForTheHeader() throws IOException {
    String file = "code,field\nA,name\nB,id\nC,city\n";

    assertThatThrownBy(() -> reading.naming(Map.of(), "id").of("p.csv", file))
        .hasMessageContaining("line 3: ")
        .hasMessageContaining("--header-line 3");
    ImmutableListMultimap<Field, String> id = ImmutableListMultimap.of(Field.ID, "id");
    assertThat(
            reading
                .with(
                    new ReadOptions(
                        id, Map.of(), Map.of("id", "FILE"), null, 3, ';', UTF_8, Set.of()))
                .of("p.csv", file))
        .containsExactly("p:city p B=C");
  }

  @Test
  void aNameMayHaveALineBreak() throws IOException {
    assertThat(reading.of("p.csv", "5\" disks\n~id,\"first\nname\"\n1,Ada\n"))
        .containsExactly("1 p first\nname=Ada");
  }

  @Test
  void readsNeo4jsTypes() throws IOException {
    assertThat(
            reading.of(
                "p.csv",
                "id:ID(P){label:P},t:datetime{timezone:Asia/Baku},d:duration,at:point\n1,2024-07-01T12:00,PT2H,\"{x:1}\"\n"))
        .containsExactly("P:1 P at={x:1} d=duration:PT2H id=1 t=datetime:2024-07-01T12:00+04:00");
  }

  @Test
  void knowsAFileByItsContentAndLabelsItByItsName() throws IOException {
    byte[] joined = Reading.gzip("~id,a\n1,x\n\uFEFF~ID,a\n2,y\n".getBytes(UTF_8));

    assertThat(reading.of("city.csv.gz", joined)).containsExactly("1 city a=x", "2 city a=y");
    assertThat(reading.of("town/part-00000.json", joined)).startsWith("1 town a=x");
    assertThatThrownBy(() -> reading.of("cut.gz", Arrays.copyOf(joined, joined.length - 9)))
        .hasMessageContaining("the file is damaged");
    assertThatThrownBy(() -> reading.of("book.xlsx", "PK\3\4\0"))
        .hasMessageContaining("save each sheet as CSV");
  }

  @Test
  void anotherEncodingNeedsItsFlag() throws IOException {
    Charset windows = Charset.forName("windows-1252");
    byte[] file = "~id:a\n1:Zoë/€\n".getBytes(windows);

    assertThat(
            reading
                .with(
                    new ReadOptions(
                        ImmutableListMultimap.of(),
                        Map.of("a", CellType.STRING),
                        Map.of(),
                        ':',
                        null,
                        '/',
                        windows,
                        Set.of()))
                .of("p.csv", file))
        .containsExactly("1 p a=Zoë/€");
  }

  @Test
  void refusesARowThatWouldNotFitTheHeap() throws IOException {
    byte[] endless =
        Reading.gzip(("{\"~id\":1}\n{\"a\":[" + "1,".repeat(17 << 20)).getBytes(UTF_8));

    assertThatThrownBy(() -> reading.of("a.jsonl.gz", endless))
        .hasMessageStartingWith("LIMIT_EXCEEDED")
        .hasMessageContaining("after line 1: a row takes more than 32 MiB");
  }
}
