package io.dorisgraph.internal.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GraphMlFileTest {
  static final String AS_YED =
      """
      <?xml version="1.0" encoding="UTF-8" standalone="no"?>
      <graphml xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:y="http://www.yworks.com/xml/graphml">
        <key attr.name="description" attr.type="string" for="node" id="d5"/>
        <key attr.name="cost" attr.type="int" for="edge" id="d4"><default>1</default></key>
        <key for="node" id="d6" yfiles.type="nodegraphics"/>
        <key for="edge" id="d10" yfiles.type="edgegraphics"/>
        <key for="graphml" id="d7" yfiles.type="resources"/>
        <graph edgedefault="directed" id="G">
          <node id="n0" yfiles.foldertype="group">
            <data key="d5"/>
            <data key="d6"><y:GroupNode><y:NodeLabel hasText="false"/><y:NodeLabel>Plant<y:LabelModel>
              </y:LabelModel></y:NodeLabel><y:NodeLabel>Folded</y:NodeLabel></y:GroupNode></data>
            <graph id="n0:">
              <node id="n0::n0"><port name="p"/><data key="d5"><![CDATA[a <b>]]> &amp; c</data></node>
            </graph>
          </node>
          <edge id="e0" source="n0" target="n0::n0">
            <data key="d10"><y:PolyLineEdge><y:EdgeLabel>feeds</y:EdgeLabel></y:PolyLineEdge></data>
          </edge>
        </graph>
        <data key="d7"><y:Resources/></data>
      </graphml>
      """;

  @TempDir Path folder;
  private Reading reading;

  @BeforeEach
  void start() {
    reading = new Reading(folder);
  }

  @Test
  void readsYedsGroupsCaptionsAndDefaults() throws IOException {
    assertThat(reading.of("a.graphml", AS_YED))
        .containsExactly(
            "n0::n0 vertex description=a <b> & c",
            "n0 vertex label=Plant",
            "e0 edge n0>n0::n0 cost=int:1 label=feeds");
  }

  @Test
  void readsGephisAndTakesLabelsFromANamedKey() throws IOException {
    String file =
        graphMl(
            """
            <key attr.name="label" attr.type="string" for="node" id="label"/>
            <key attr.name="Edge Label" attr.type="string" for="edge" id="edgelabel"/>
            <key attr.name="x" attr.type="float" for="node" id="x"/>
            <graph edgedefault="undirected">
              <edge source="1" target="1"><data key="edgelabel">met</data></edge>
              <node id="1"><data key="label">Ada</data><data key="x">-1.5E-4</data></node>
            </graph>""");

    assertThat(reading.of("a.xml", file))
        .containsExactly("null edge 1>1 Edge Label=met", "1 vertex label=Ada x=float:-1.5E-4");
    assertThat(reading.notices).singleElement().asString().contains("both()");
    assertThat(reading.naming(Map.of(), null, "edge label").of("a.xml", file))
        .startsWith("null met 1>1");
  }

  @Test
  void readsNetworkXsMultigraphs() throws IOException {
    String file =
        graphMl(
            """
            <key id="d2" for="node" attr.name="labelV" attr.type="string"/>
            <key id="d1" for="node" attr.name="n" attr.type="int"/>
            <key id="d0" for="node" attr.name="ok" attr.type="boolean"/>
            <graph edgedefault="directed">
              <node id="a"><data key="d0">True</data><data key="d1">5000000000</data><data key="d2">p</data></node>
              <edge source="a" target="a" id="0"/><edge source="a" target="a" id="1"/><edge source="a" target="b" id="0"/>
            </graph>""");

    assertThat(reading.of("a.graphml", file))
        .containsExactly(
            "a p n=long:5000000000 ok=boolean:true",
            "null edge a>a key=0",
            "null edge a>a key=1",
            "null edge a>b key=0");
  }

  @Test
  void readsNeo4jsLabels() throws IOException {
    String file =
        graphMl(
            """
            <key id="ns" for="node" attr.name="ns" attr.type="long" attr.list="long"/>
            <graph><node id="n0" labels=":A:B"><data key="ns">[1,2]</data><data key="none"/><data key="labels">:A:B</data><data key="name">x</data></node>
            <edge id="e0" source="n0" target="n0" label="R"><data key="label">R</data></edge></graph>""");

    assertThat(reading.of("a.graphml", file))
        .containsExactly("n0 A::B name=x none= ns=list:[1, 2]", "e0 R n0>n0");
  }

  @ParameterizedTest
  @CsvSource({
    "double, 1.5d, double:1.5",
    "double, 0x1.8p1, double:3.0",
    "double, 1E+00002, double:100.0",
    "double, 1e999, special-double:Infinity",
    "double, -NaN, special-double:NaN",
    "double, INF, special-double:Infinity",
    "float, 2.5F, float:2.5",
    "float, 1e39, special-float:Infinity",
    "int, +007, int:7",
    "int, ٤٢, int:42",
    "long, 1.0E10, long:10000000000"
  })
  void readsAnyNumberThatJavaDoes(String type, String text, String value) throws IOException {
    String body = "<key id='n' attr.type='%s'/><node id='a'><data key='n'> %s </data></node>";

    assertThat(reading.of("a.graphml", graphMl(body.formatted(type, text))))
        .containsExactly("a vertex n=" + value);
  }

  @Test
  void neverResolvesAnEntity() throws IOException {
    Path secret = Files.writeString(folder.resolve("secret.txt"), "s3cret");
    Path outside = Files.writeString(folder.resolve("outside.dtd"), "<!ENTITY x 's3cret'>");
    for (String use : List.of("<node id='a'><data key='k'>&x;</data></node>", "<node id='&x;'/>")) {
      for (String doctype :
          List.of(
              "[<!ENTITY x SYSTEM '" + secret.toUri() + "'>]",
              "[<!ENTITY x 's3cret'>]",
              "SYSTEM '" + outside.toUri() + "'")) {
        String file = "<!DOCTYPE graphml " + doctype + ">" + graphMl("<graph>" + use + "</graph>");

        assertThatThrownBy(() -> reading.of("a.graphml", file))
            .hasMessageStartingWith("INVALID_INPUT")
            .hasMessageContaining("entit")
            .hasMessageNotContaining("s3cret");
      }
    }
    assertThat(
            reading.of(
                "a.graphml", "<!DOCTYPE graphml SYSTEM 'missing.dtd'>" + graphMl("<node id='a'/>")))
        .containsExactly("a vertex");
  }

  @Test
  void namesTheLineOfAMistake() {
    assertThatThrownBy(
            () ->
                reading.of(
                    "a.graphml",
                    graphMl(
                        "<key id='n' attr.type='int'/>\n<node id='a'><data key='n'>x</data></node>")))
        .hasMessageContaining("line 3, key 'n': 'x' is not a number");
    assertThatThrownBy(() -> reading.of("a.graphml", graphMl("\n<node id='a'>")))
        .hasMessageContaining("a.graphml, line 3: this cannot be read as XML");
  }

  private static String graphMl(String body) {
    return "<graphml xmlns='http://graphml.graphdrawing.org/xmlns'>\n" + body + "</graphml>";
  }
}
