package io.dorisgraph.internal.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dorisgraph.internal.row.Field;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables whose names follow no format, or that have none. */
class PlainHeadersTest {
  @TempDir Path folder;
  private Reading reading;

  @BeforeEach
  void start() {
    reading = new Reading(folder);
  }

  @Test
  void endsThatAreGivenBothWaysFollowTheColumns() throws IOException {
    reading.repeating(Field.SOURCE_ID, "Post.id", "Person.id");
    reading.repeating(Field.TARGET_ID, "Person.id", "Post.id");

    assertThat(reading.of("likes.csv", "Person.id,Post.id\nann,p1\n"))
        .containsExactly("null likes ann>p1");
    assertThat(reading.of("by.csv", "Post.id,Person.id\np1,ann\n"))
        .containsExactly("null by p1>ann");
    assertThatThrownBy(() -> reading.of("by.jsonl", "{\"Person.id\":\"ann\",\"Post.id\":\"p1\"}"))
        .hasMessageContaining("the ends of its edges are ambiguous");
  }

  @Test
  void eachFromGoesWithItsOwnTo() throws IOException {
    reading.repeating(Field.SOURCE_ID, "a", "b").repeating(Field.TARGET_ID, "b", "c");
    Files.writeString(folder.resolve("x.csv"), "b,a\n1,2\n");
    Files.writeString(folder.resolve("y.csv"), "c,b\n3,4\n");

    assertThat(reading.of(folder)).containsExactly("null x 2>1", "null y 4>3");
    assertThatThrownBy(() -> reading.of("z.csv", "a,b,c\n1,2,3\n"))
        .hasMessageContaining("z.csv, line 1: ")
        .hasMessageContaining("both --from a --to b and --from b --to c fit");
    assertThatThrownBy(() -> reading.of("z.csv", "id,a,c\n1,2,3\n"))
        .hasMessageContaining("no such pair fits this file. Add --from a --to c");
  }

  @Test
  void oneFromMayGoWithSeveralTosAndShareItsName() throws IOException {
    reading.repeating(Field.SOURCE_ID, "P.id").repeating(Field.TARGET_ID, "P.id", "T.id");
    Files.writeString(folder.resolve("knows.csv"), "P.id|P.id\n1|2\n");
    Files.writeString(folder.resolve("likes.csv"), "T.id|P.id\n3|1\n");

    assertThat(reading.of(folder)).containsExactly("null knows 1>2", "null likes 1>3");
  }

  @Test
  void theOneColumnCalledIdIsUsed() throws IOException {
    assertThat(reading.of("p.csv", "Staff\nname;ID\nAda;007\n")).containsExactly("007 p name=Ada");
    assertThat(reading.of("e.csv", "Source,Target,Id\na,b,7\n")).containsExactly("7 e a>b");
    assertThat(reading.of("e.csv", "~from,~to,id\na,b,7\n")).containsExactly("null e a>b id=7");
    assertThatThrownBy(() -> reading.of("p.csv", "id,ID\n1,2\n")).hasMessageContaining("--id");
    assertThatThrownBy(() -> reading.of("p.csv", "id,src,dst\n1,a,b\n"))
        .hasMessageContaining("Say which with --id id, or with --from src --to dst");
    assertThat(reading.naming(Map.of("id", CellType.STRING)).of("e.csv", "from,to,id\na,b,7\n"))
        .containsExactly("null e a>b id=7");
    assertThat(reading.naming(Map.of(), "name").of("p.csv", "id,name\n1,Ada\n"))
        .containsExactly("Ada p id=int:1");
  }

  @Test
  void aFolderGivesNoOtherFileForItsId() throws IOException {
    Files.writeString(folder.resolve("about.json"), "{\"id\": \"our-data\"}");
    Files.writeString(folder.resolve("e.txt"), "# FromNodeId\tToNodeId\n1\t1\n");
    Files.writeString(folder.resolve("p.csv"), "id\n1\n");

    assertThat(reading.of(folder)).containsExactly("null e 1>1", "1 p");
    assertThat(reading.notices).singleElement().asString().contains("Skipping", "about.json");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "# Directed graph: docks\n# Nodes: 3 Edges: 2\n# FromNodeId\tToNodeId\n1\t2\n2\t3\n",
        "# FromNodeId ToNodeId\r\n1 2\r\n\r\n#3 1\r\n  2   3 \r\n",
        "#FromNodeId\tToNodeId\n# ---\n1 2\n2\t3",
        "# ToNodeId\tFromNodeId\n2\t1\n3\t2\n",
        "# Edges from A to B, by id\n1\t2\n# more\n2\t3\n",
        "# source,target\n1,2\n2,3\n",
        "# sorted by id\nSource Target\n1 2\n2 3\n",
        "1 2\n2 3\n",
        "Docks\n\n\"# FromNodeId\"\t\"ToNodeId\"\n\"1\"\t\"2\"\n2\t3\n",
        "\uFEFFtarget;SOURCE\n2;1\n3;2\n"
      })
  void readsAnEdgeListWithNoFlag(String file) throws IOException {
    assertThat(reading.of("e.txt", file)).containsExactly("null e 1>2", "null e 2>3");
  }

  @Test
  void anEdgeListMayHaveMoreColumnsAndNamesForIds() throws IOException {
    assertThat(reading.of("e.txt", "# FromNodeId\tToNodeId\tSign\n1\t2\t-1\n"))
        .containsExactly("null e 1>2 Sign=int:-1");
    assertThat(reading.of("e.txt", "1 2 0.5\n")).containsExactly("null e 1>2 column3=double:0.5");
    assertThat(reading.of("e.txt", "# tags\n#go #java\nann #go\n"))
        .containsExactly("null e #go>#java", "null e ann>#go");
    assertThatThrownBy(() -> reading.of("e.txt", "# FromNodeId\tToNodeId\n1\t2\n3\n"))
        .hasMessageContaining("line 3, column 2 (ToNodeId): the row ends");
    for (String from : List.of("FromNodeId", "# FromNodeId")) {
      assertThat(
              reading
                  .naming(Map.of(), null, null, from, "ToNodeId")
                  .of("e.txt", "# Docks\n# FromNodeId\tToNodeId\n1\t2\n"))
          .containsExactly("null e 1>2");
    }
  }

  @Test
  void aCommentMayNameOtherColumnsBeforeTheEnds() throws IOException {
    String file = "# time source target\n100 1 2\n";
    for (String each : List.of(file, file.replace(' ', '\t'))) {
      assertThat(reading.of("e.txt", each)).containsExactly("null e 1>2 time=int:100");
    }
    assertThat(reading.of("e.txt", "# sorted by id\n1 2 3\n"))
        .containsExactly("null e 1>2 column3=int:3");
    for (String comment :
        List.of("source to target", "time src dst", "time\tfrom\tto", "Format: t source target")) {
      assertThatThrownBy(() -> reading.of("e.txt", "# Docks\n# " + comment + "\n100 1 2\n"))
          .hasMessageContainingAll("line 2: the comment", "--header");
    }
    reading.header = List.of("time", "source", "target");
    assertThat(reading.of("e.txt", "# time src dst\n100 1 2\n"))
        .containsExactly("null e 1>2 time=int:100");
  }

  @Test
  void aRowThatStartsWithAHashIsNotLost() throws IOException {
    assertThat(reading.of("p.csv", "# rank,id\n1,ann\n#N/A,bob\n#2,cy\n"))
        .containsExactly("ann p rank=int:1", "bob p");
    reading.header = List.of("rank", "id");
    assertThat(reading.of("p.csv", "1,ann\n#N/A,bob\n# a note\n#\n2,cy\n###,di\n#3,ed\n"))
        .extracting(row -> row.substring(0, row.indexOf(' ')))
        .containsExactly("ann", "bob", "cy", "di", "ed");
  }

  @Test
  void aFirstLineWithAHashIsACommentOrRefused() throws IOException {
    String file = "#Drug\tGene\nDB1\tP05\n";

    assertThat(reading.of("e.txt", file)).containsExactly("null e DB1>P05");
    assertThat(reading.notices).singleElement().asString().contains("each line after line 1");
    assertThatThrownBy(() -> reading.of("e.txt", "#user\ttag\nann\t#go\n"))
        .hasMessageContainingAll("line 1: ", "a comment or a row", "--header-line 1");
    reading.header = List.of("source", "target");
    assertThatThrownBy(() -> reading.of("e.txt", file))
        .hasMessageContainingAll("line 1: ", "a comment or a row", "--header-line 1");
    reading.headerLine = 1;
    assertThat(reading.of("e.txt", file)).containsExactly("null e DB1>P05");
    reading.headerLine = 0;
    assertThat(reading.of("e.txt", file)).containsExactly("null e #Drug>Gene", "null e DB1>P05");
  }

  @Test
  void anEmptyCellBetweenTabsKeepsItsColumn() throws IOException {
    String uneven = "1\t2\t7\n2\t3\t\t8\n";

    assertThat(reading.of("e.txt", "# u\tv\tweight\tyear\n1\t2\t\t2020\n2\t3\t7\t\n"))
        .containsExactly("null e 1>2 year=int:2020", "null e 2>3 weight=int:7");
    assertThat(reading.of("e.txt", "1\t\t2\n2\t3\n")).containsExactly("null e 1>2", "null e 2>3");
    assertThatThrownBy(() -> reading.of("e.txt", uneven))
        .hasMessageContainingAll("line 2: two tabs in a row", "--header");
  }

  @Test
  void aValueIdDoesNotMakeAHeaderOfItsRow() throws IOException {
    String frame = ",name,lang\n0,Budi,id\n1,Ann,en\n";
    String numbered = "1,Boise,ID\n2,Reno,NV\n";
    String lettered = "a,Boise,ID\nb,Reno,NV\n";

    for (String file : List.of(frame, ",lang\n0,id\n", ",name,lang\nx,Budi,id\n")) {
      assertThatThrownBy(() -> reading.of("p.csv", file))
          .hasMessageContainingAll("line 2: ", "may be a row", "--id");
    }
    assertThatThrownBy(() -> reading.of("p.csv", numbered))
        .hasMessageContaining("seems to have no header");
    assertThat(reading.of("p.csv", "Sales,\nid,2024\na,7\n")).containsExactly("a p 2024=int:7");
    assertThat(new Reading(folder).naming(Map.of(), "name").of("p.csv", frame))
        .containsExactly("Budi p lang=id", "Ann p lang=en");

    reading.header = List.of("id", "name", "state");
    assertThat(reading.of("p.csv", numbered))
        .containsExactly("1 p name=Boise state=ID", "2 p name=Reno state=NV");
    assertThatThrownBy(() -> reading.of("p.csv", lettered))
        .hasMessageContainingAll("line 1: ", "If it is a row, give --header-line 0");
    reading.headerLine = 0;
    assertThat(reading.of("p.csv", lettered))
        .containsExactly("a p name=Boise state=ID", "b p name=Reno state=NV");
  }

  @Test
  void aFileWithoutAHeaderNeedsItsFlag() throws IOException {
    for (String file : List.of("Ash,30\nBirch,40\n", "1\t30\n2\t40\n")) {
      assertThatThrownBy(() -> reading.of("p.csv", file))
          .hasMessageContaining("seems to have no header")
          .hasMessageContaining("--header id,name");
    }
    reading.header = List.of("id", "age");
    for (String file : List.of("Ash,30\nid,40\n", "\nAsh; 30\nid;40", "\"Ash\"\t30\nid\t40\n")) {
      assertThat(reading.of("p.csv", file)).containsExactly("Ash p age=int:30", "id p age=int:40");
    }
    assertThat(reading.of("p.csv", "#a,1\n")).containsExactly("#a p age=int:1");
    assertThatThrownBy(() -> reading.of("p.csv", "Ash,30,x\n"))
        .hasMessageContaining("--header names 2 columns");
    assertThatThrownBy(() -> reading.of("p.csv", "id,n\nAsh,30\n"))
        .hasMessageContaining("add --header-line 1");
    reading.headerLine = 1;
    assertThat(reading.of("p.csv", "id,n\nAsh,30\n")).containsExactly("Ash p age=int:30");
  }
}
