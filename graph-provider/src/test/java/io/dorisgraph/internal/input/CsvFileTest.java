package io.dorisgraph.internal.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dorisgraph.internal.row.Field;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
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
    assertThatThrownBy(() -> reading.of("e.csv", "Edges\nStart,End,Weight\na,b,1\n"))
        .hasMessageContaining("among 'Start', 'End', 'Weight'")
        .hasMessageContaining("perhaps as --from Start --to End");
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
    reading.idSpaces = Map.of("id", "FILE");
    reading.headerLine = 3;
    assertThat(reading.of("p.csv", file)).containsExactly("p:city p B=C");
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

    reading.separator = ':';
    reading.arraySeparator = '/';
    reading.encoding = windows;
    assertThat(reading.naming(Map.of("a", CellType.STRING)).of("p.csv", file))
        .containsExactly("1 p a=Zoë/€");
  }

  @Test
  void aLonePointAmongSemicolonsIsAmbiguous() throws IOException {
    for (String header : List.of("~id;w:double", "id;w")) {
      assertThatThrownBy(() -> reading.of("p.csv", header + "\na;1.234\nb;7\n"))
          .hasMessageContaining("line 2, column 2")
          .hasMessageContaining("'1.234' is ambiguous")
          .hasMessageContaining("--decimal point");
      assertThat(reading.of("p.csv", header + "\na;1.234\nb;0.5\n"))
          .startsWith("a p w=double:1.234");
      assertThat(reading.of("p.csv", header.replace(';', ',') + "\na,1.234\n"))
          .containsExactly("a p w=double:1.234");
    }
    reading.conventions = Set.of(Convention.DECIMAL_COMMA);
    assertThat(reading.of("p.csv", "id;w\na;1.234\n")).containsExactly("a p w=int:1234");
  }

  @Test
  void backslashesBeforeQuotesNeedTheirFlag() throws IOException {
    String file = ":ID,note\n0,ok\n1,\"a 6\\\" nail\"\n2,\"\\\"C:\\\\\"\n3,a\\b\n";

    assertThatThrownBy(() -> reading.of("p.csv", file))
        .hasMessageContaining("p.csv, line 3: a quote is written as \\\"")
        .hasMessageContaining("--backslash-escapes");
    reading.backslashEscapes = true;
    assertThat(reading.of("p.csv", file))
        .containsExactly("0 p note=ok", "1 p note=a 6\" nail", "2 p note=\"C:\\", "3 p note=a\\b");
  }

  @Test
  void anApostropheGoesOnlyWhereItIsAGuard() throws IOException {
    for (String header :
        List.of("~id,~label,n:string", ":ID,:LABEL,n:string", "~id;~label;n:string")) {
      String row = "'@ann,p,'+47".replace(",", header.contains(";") ? ";" : ",");
      assertThat(reading.of("p.csv", header + "\n" + row)).containsExactly("@ann p n=+47");
    }
    assertThat(reading.of("p.csv", "id,n\n'@ann,'-5\n")).containsExactly("@ann p n=-5");
    for (String header :
        List.of("~id,~label,n:String", "~id,~label,n", "~id,\"~label\",n:string")) {
      assertThat(reading.of("p.csv", header + "\n'@ann,p,'+47")).containsExactly("'@ann p n='+47");
    }
  }

  @Test
  void anEditedExportLosesItsGuardsAndSaysSo() throws IOException {
    assertThat(reading.of("p.csv", "~id,~label,note,n:string\na,p,x,y\n'@b,p,x,'+47\n"))
        .endsWith("@b p n=+47 note=x");
    assertThat(reading.notices)
        .singleElement()
        .asString()
        .contains("p.csv, line 3, column 1: ", "@b", "lose their apostrophe");
    assertThat(reading.of("p.csv", "n:string,~label,~id\n'+47,p,'@b\n"))
        .containsExactly("@b p n=+47");
  }

  @Test
  void edgesWithoutTypesReadApostrophesAsTheirVerticesDo() throws IOException {
    Files.writeString(folder.resolve("e.csv"), "~id,~from,~to,~label\n1,'@x,'@x,k\n");
    Files.writeString(folder.resolve("v.csv"), "~id,~label,n:string\n'@x,p,a\n");

    assertThat(reading.of(folder)).containsExactly("1 k @x>@x", "@x p n=a");
    assertThat(reading.notices).isEmpty();
    for (String header : List.of("~id,~label,n:String", "~id,~label,n")) {
      Files.writeString(folder.resolve("v.csv"), header + "\n'@x,p,a\n");

      assertThat(reading.of(folder)).containsExactly("1 k '@x>'@x", "'@x p n=a");
      assertThat(reading.notices)
          .last()
          .asString()
          .contains("v.csv, line 2, column 1: ", "keep their apostrophe");
    }
  }

  @Test
  void oneTableMayHoldVerticesAndEdges() throws IOException {
    assertThat(reading.of("g.csv", ":ID,:LABEL,:START_ID,:END_ID,:TYPE\na,pier,,,\nl1,,a,a,link\n"))
        .containsExactly("a pier", "l1 link a>a");
    assertThat(reading.of("g.csv", "~id,~label,~from,~to,t:int[]\nl1,link,a,a,1;2\na,pier,,,1;2\n"))
        .containsExactly("l1 link a>a t=list:[1, 2]", "a pier t=int:1 t=int:2");
    assertThatThrownBy(() -> reading.of("g.csv", "~id,~from,~to\nl1,a,\n"))
        .hasMessageContaining("column 3 (~to): the id is missing");
    assertThatThrownBy(() -> reading.of("g.csv", ":ID,:LABEL,:START_ID,:END_ID,:TYPE\nl,x,a,a,y\n"))
        .hasMessageContaining("an earlier cell of this row has its label");
    assertThat(
            reading
                .naming(Map.of(), null, null, "a", "b")
                .repeating(Field.LABEL, "kind", "rel")
                .of("g.csv", "id,kind,a,b,rel\n1,pier,,,\n,,1,1,link\n"))
        .containsExactly("1 pier", "null link 1>1");
  }

  @Test
  void readsApocsTableWithFlagsOrWithout() throws IOException {
    String rows = "\"0\",\":Pilot:Chief\",\"36\",\"Ada\",,,,\n,,,,\"0\",\"0\",\"KNOWS\",\"7\"\n";
    String file =
        "\"_id\",\"_labels\",\"age\",\"name\",\"_start\",\"_end\",\"_type\",\"name\"\n" + rows;
    List<String> expected =
        List.of("0 Pilot::Chief age=int:36 name=Ada", "null KNOWS 0>0 name=int:7");

    assertThat(reading.of("all.csv", file)).isEqualTo(expected);
    assertThat(
            reading.of(
                "all.csv",
                "_id:id,_labels:label,age:long,name,_start:id,_end:id,_type:label,name\n" + rows))
        .containsExactly("0 Pilot::Chief age=long:36 name=Ada", "null KNOWS 0>0 name=7");
    reading
        .naming(Map.of(), "_id", null, "_start", "_end")
        .repeating(Field.LABEL, "_labels", "_type");
    assertThat(reading.of("all.csv", file)).isEqualTo(expected);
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
