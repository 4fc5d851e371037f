package io.dorisgraph.internal.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONMapper;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONVersion;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONWriter;
import org.apache.tinkerpop.gremlin.structure.io.graphson.TypeInfo;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class JsonFilesTest {
  @TempDir Path folder;
  private Reading reading;

  @BeforeEach
  void start() {
    reading = new Reading(folder);
  }

  @ParameterizedTest
  @EnumSource(GraphSONVersion.class)
  void readsGraphSonAsTinkerPopWritesIt(GraphSONVersion version) throws IOException {
    GraphSONMapper mapper =
        GraphSONMapper.build()
            .version(version)
            .typeInfo(version == GraphSONVersion.V1_0 ? TypeInfo.NO_TYPES : TypeInfo.PARTIAL_TYPES)
            .create();
    for (boolean wrapped : List.of(false, true)) {
      for (Direction direction : Direction.values()) {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        GraphSONWriter.build()
            .mapper(mapper)
            .wrapAdjacencyList(wrapped)
            .create()
            .writeVertices(file, TinkerFactory.createTheCrew().vertices(), direction);

        assertThat(reading.of("crew", file.toByteArray()))
            .hasSize(6 + 14)
            .contains("13 develops 1>10 since=int:2009", "10 software name=gremlin")
            .anyMatch(
                line ->
                    line.startsWith(
                        "1 person location=san diego{endTime=2001, startTime=1997} location=santa cruz"));
      }
    }
  }

  @Test
  void readsGraphSonsFieldsInAnyOrder() throws IOException {
    assertThat(
            reading.of(
                "g.json",
                "{'outE': {'k': [{'inV': 1, 'id': 2}]}, 'label': 'p', 'id': 1}".replace('\'', '"')))
        .containsExactly("2 k 1>1", "1 p");
  }

  @Test
  void readsObjectsHoweverTheyAreLaidOut() throws IOException {
    String ada = "{\"~id\": 1.0, \"~from\": null, \"rdf:type\": \"x\", \"at\": {\"a\": [1]}}";
    String knows = "{\"~from\": 1, \"~to\": \"1\", \"~label\": \"knows\", \"n\": 5000000000}";
    for (String file :
        List.of(
            ada + "\n" + knows,
            "\uFEFF\r\n" + ada + "\r\n \r\n" + knows + "\r\n",
            "[" + ada + "," + knows + "]",
            (ada + knows).replace(", ", ",\n"))) {
      assertThat(reading.of("p.json", file))
          .containsExactly("1 p at=map:{a=[1]} rdf:type=x", "null knows 1>1 n=long:5000000000");
    }
  }

  @Test
  void flagsNameFieldsAndTypes() throws IOException {
    String file = "{\"id\":\"a\",\"label\":\"p\",\"born\":\"2001-02-03\",\"w\":[1,2.5]}";

    assertThat(reading.of("a.jsonl", file))
        .containsExactly("a a born=2001-02-03 label=p w=list:[1, 2.5]");
    assertThatThrownBy(() -> reading.of("a.jsonl", file.replace("id", "key")))
        .hasMessageContaining("perhaps as --id key");
    assertThatThrownBy(() -> reading.of("a.jsonl", "{\"~id\":1}\n" + file))
        .hasMessageContaining("line 2: the id is missing");
    assertThat(
            reading
                .naming(Map.of("born", CellType.DATETIME, "w", CellType.FLOAT), "id", "label")
                .of("a.jsonl", file))
        .containsExactly("a p born=datetime:2001-02-03T00:00Z w=list:[1.0, 2.5]");
  }

  @Test
  void readsNeo4jsExport() throws IOException {
    String file =
        """
        {"type":"node","id":"0","labels":["A","B"],"properties":{"type":"t","id":7}}
        {"id":"0","type":"relationship","label":"R","start":{"id":"0","labels":["A"]},"end":{"id":"0"}}
        """;

    assertThat(reading.of("all.json", file)).containsExactly("0 A::B id=int:7 type=t", "0 R 0>0");
  }

  @Test
  void readsApocsOtherLayouts() throws IOException {
    String node = "{'type':'node','id':'0','labels':['A'],'properties':{'n':7}}";
    String edge =
        "{'id':'0','type':'relationship','label':'R','start':{'id':'0'},'end':{'id':'0'}}";
    for (String layout :
        List.of(
            "[%s,%s]",
            "{'nodes':[%s],'rels':[%s]}",
            "{'nodes':{'0':%s},'rels':{'0':%s}}\n",
            "{\n 'nodes': [\n%s\n ],\n 'rels': [%s]\n}")) {
      assertThat(reading.of("all.json", layout.formatted(node, edge).replace('\'', '"')))
          .containsExactly("0 A n=int:7", "0 R 0>0");
    }
    assertThat(reading.of("all.json", "{\"nodes\":[],\"rels\":[]}")).isEmpty();
    assertThatThrownBy(() -> reading.of("all.json", ("{'nodes':[" + node).replace('\'', '"')))
        .hasMessageContaining("this is not valid JSON");
  }

  @Test
  void aRowWithOneEndIsBad() throws IOException {
    String half = "{\"id\":\"e2\",\"source\":\"a\",\"target\":null}";
    String edge = "{\"id\":\"e1\",\"source\":\"a\",\"target\":\"b\"}\n";
    String vertex = "{\"id\":\"a\",\"source\":\"web\"}\n";

    assertThat(reading.of("g.jsonl", vertex + edge + half.replace("\"a\"", "null")))
        .containsExactly("a g source=web", "e1 g a>b", "e2 g");
    for (Reading each :
        List.of(reading, new Reading(folder).naming(Map.of(), "id", null, "source", "target"))) {
      assertThatThrownBy(() -> each.of("g.jsonl", half))
          .hasMessageContaining("line 1: an edge needs both 'source' and 'target'");
      assertThatThrownBy(() -> each.of("g.jsonl", edge + "{\"id\":\"e2\",\"target\":\"b\"}"))
          .hasMessageContaining("line 2: an edge needs both");
    }
  }

  @Test
  void aRowMayNotRepeatAName() {
    assertThatThrownBy(() -> reading.of("a.jsonl", "{\"~id\":1,\"n\":1,\"n\":2}"))
        .hasMessageContaining("Duplicate field 'n'");
  }

  @Test
  void anEditedValueWinsOverItsExactEntry() throws IOException {
    String file = "{\"~id\":\"a\",\"n\":%s,\"~exact\":{\"n\":{\"type\":\"long\",\"value\":\"7\"}}}";

    assertThat(reading.of("p.jsonl", file.formatted(7))).containsExactly("a p n=long:7");
    assertThat(reading.of("p.jsonl", file.formatted(8))).containsExactly("a p n=int:8");
  }
}
