package io.dorisgraph.internal.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dorisgraph.internal.store.load.BulkLoad;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.structure.T;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class LoaderTest extends LoadingTest {
  private static final String PEOPLE =
      "~id,~label,name,age:int\nada,person,\"Ada, L\",36\nbob,person,Bob,\n";

  @Test
  void loadsNeptuneFilesInAnyOrder() throws IOException {
    Path edges =
        write("a.csv", "~from,~to,~label,weights:double[]\nada,bob,knows,0.5;2\nada,cy,knows,\n");
    Path more =
        write("c.csv", "~id,nick:String[],born:Date,rdf\\:type\ncy,c;see\\;why;c,2001-02-03,UTC\n");

    assertThat(load(edges, write("b.csv", PEOPLE), more))
        .isEqualTo(new BulkLoad.Outcome(3, 2, 0, 0, 0));
    assertThat(g.V("ada").outE().values("weights").toList()).containsExactly(List.of(0.5, 2.0));
    assertThat(g.V("ada").out().label().toList()).containsExactlyInAnyOrder("person", "c");
    assertThat(g.V("cy").valueMap().next())
        .isEqualTo(
            Map.of(
                "nick",
                List.of("c", "see;why"),
                "born",
                List.of(OffsetDateTime.parse("2001-02-03T00:00Z")),
                "rdf:type",
                List.of("UTC")));
  }

  @Test
  void loadsAFolderOfNeo4jFilesWithIdSpaces() throws IOException {
    write("set/Person.csv", "id:ID(Person)|tags:string[]|x:IGNORE\n14|a;b|-\n");
    write("set/deep/Tag.csv", ":ID(Tag)|:LABEL\n14|Tag;Topic\n");
    write("set/likes.csv", ":START_ID(Person)|:END_ID(Tag)\n14|14\n");
    write("set/README.md", "About these files");

    load(folder.resolve("set"));
    assertThat(g.V("Person:14").hasLabel("Person").out("likes").elementMap().toList())
        .containsExactly(Map.of(T.id, "Tag:14", T.label, "Tag::Topic"));
    assertThat(g.V("Person:14").valueMap().next())
        .isEqualTo(Map.of("id", List.of("14"), "tags", List.of(List.of("a", "b"))));
  }

  static Stream<byte[]> savedInOtherWays() {
    Stream<String> texts =
        Stream.of(
            "\uFEFF" + PEOPLE.replace("\n", "\r\n"),
            PEOPLE.replace("\n", "\r").strip(),
            "~id; ~label; name; age:int\nada; person; Ada, L; 36\nbob; person; Bob; \n",
            "sep=;\n~id;~label;name;age:int\nada;person;Ada, L;36\nbob;person;Bob;\n",
            "~id\t~label\tname\tage:int\nada\tperson\tAda, L\t36\nbob\tperson\tBob\t\n",
            "Our \"people\",,,\n\n~ID, ~Label, name, age:Int,\n\nada, person,\"Ada, L\", 36.0,\n,,,,\nbob,person,Bob,,\n \n",
            "\"~id\",\"~label\",\"name\",\"age:int\"\n\"ada\",\"person\",\"Ada, L\",\"36\"\n\"bob\",\"person\",\"Bob\",\"\"\n");
    return Stream.concat(
        texts.map(text -> text.getBytes(UTF_8)),
        Stream.of(("\uFEFF" + PEOPLE).getBytes(StandardCharsets.UTF_16LE)));
  }

  @ParameterizedTest
  @MethodSource("savedInOtherWays")
  void readsAFileAsPeopleSaveIt(byte[] content) throws IOException {
    load(Files.write(folder.resolve("people.csv"), content));

    assertThat(g.V().elementMap().toList())
        .containsExactlyInAnyOrder(
            Map.of(T.id, "ada", T.label, "person", "name", "Ada, L", "age", 36),
            Map.of(T.id, "bob", T.label, "person", "name", "Bob"));
  }

  static Stream<Arguments> badFiles() {
    return Stream.of(
        Arguments.of(
            "~id,age:int\nx,1\ny,old\n",
            "INVALID_INPUT",
            ", line 3, column 2 (age:int): 'old' is not a number"),
        Arguments.of(
            "Title\n~id,note,age:int\nx,\"two\nlines\",1\ny,,3000000000\n",
            "INVALID_INPUT",
            ", line 5, column 3 (age:int)"),
        Arguments.of("~id,name\nx\n", "INVALID_INPUT", ", line 2, column 2 (name): the row ends"),
        Arguments.of(
            "~id,name\nx,Ada,L\n", "INVALID_INPUT", ", line 2, column 3: the header has no name"),
        Arguments.of(
            "~id,name\n,Ada\n", "INVALID_INPUT", ", line 2, column 1 (~id): the id is missing"),
        Arguments.of(
            "~id,name\nx,ok\ny,\"Ada\nz,Bob\n", "INVALID_INPUT", "has a quote that is not closed"),
        Arguments.of(
            "~id,age:itn\n", "INVALID_INPUT", ", line 1, column 2 (age:itn): 'itn' is not a type"),
        Arguments.of(
            "~id,a,a:int\n", "INVALID_INPUT", ", line 1, column 3 (a:int): an earlier column"),
        Arguments.of("~from,~label\n", "INVALID_INPUT", "edges need a column for each end"),
        Arguments.of("no,name\n1,Ada\n", "INVALID_INPUT", "no header of vertices or edges"),
        Arguments.of(
            "~id,name\nx,Zo\u00eb\n",
            "INVALID_INPUT",
            ", line 2, column 2 (name): the text is not UTF-8"),
        Arguments.of(
            "~from,~to\nada,new\nada,nobody\n",
            "INVALID_INPUT",
            ", line 3, column 2 (~to): no vertex has the id 'nobody'"),
        Arguments.of(
            "~id\nx\ny\nx\n",
            "DUPLICATE_KEY",
            ", line 4, column 1 (~id): the vertex id 'x' is also at"),
        Arguments.of(
            "~id\nx\nbob\n", "DUPLICATE_KEY", ", line 3, column 1 (~id): the graph already has"),
        Arguments.of(
            "~id\n" + "x".repeat(256) + "\n", "LIMIT_EXCEEDED", ", line 2, column 1 (~id)"));
  }

  @ParameterizedTest
  @MethodSource("badFiles")
  void namesThePlaceOfAMistakeAndLoadsNothing(String content, String code, String message)
      throws IOException {
    load(write("people.csv", PEOPLE));
    Path good = write("good.csv", "~id\nnew\n");
    Path bad = Files.writeString(folder.resolve("bad.csv"), content, StandardCharsets.ISO_8859_1);

    assertThatThrownBy(() -> load(good, bad))
        .hasMessageStartingWith(code + ": " + bad)
        .hasMessageContaining(message);
    assertThat(g.V().id().toList()).containsExactlyInAnyOrder("ada", "bob");
    assertThat(g.E().toList()).isEmpty();
  }

  @Test
  @EnabledOnOs({OS.LINUX, OS.MAC})
  void refusesWhatCanBeReadOnlyOnce() {
    assertThatThrownBy(() -> load(Path.of("/dev/null")))
        .hasMessageContaining("a pipe cannot be loaded");
  }
}
