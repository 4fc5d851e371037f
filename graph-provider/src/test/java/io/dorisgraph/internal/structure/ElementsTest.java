package io.dorisgraph.internal.structure;

import static org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality.list;
import static org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality.set;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dorisgraph.DorisGraph;
import io.dorisgraph.GraphTest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.commons.configuration2.MapConfiguration;
import org.apache.tinkerpop.gremlin.process.traversal.TextP;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.util.GraphFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ElementsTest extends GraphTest {
  @Test
  void keepsMultiAndMetaPropertiesAndTheirIds() {
    Vertex ada = graph.addVertex(T.id, "ada");
    Object first = ada.property(list, "home", "Oslo", "since", 1999L).id();
    ada.property(list, "home", "Riga", T.id, "own");
    ada.property(set, "home", "Oslo", "until", 2004);
    graph.tx().commit();
    reopen();

    assertThat(g.V("ada").properties("home").id().toList()).containsExactly(first, "own");
    assertThat(g.V("ada").properties("home").valueMap().toList())
        .containsExactly(Map.of("since", 1999L, "until", 2004), Map.of());

    g.V("ada").properties("home").hasValue("Oslo").drop().iterate();
    assertThat(g.V().values("home").toList()).containsExactly("Riga");
  }

  @Test
  void givesAPropertyTheCardinalityOfTheSettingsUnlessTheWriteNamesOne() {
    settings.setProperty(DorisGraph.CARDINALITY, " List");
    reopen();
    commit(
        "g.addV().property('a', 1).property('a', 2).property(single, 'b', 3).property(single, 'b', 4)");
    commit("g.V().property('a', 5)");

    assertThat(g.V().values().toList()).containsExactlyInAnyOrder(1, 2, 4, 5);
    settings.setProperty(DorisGraph.CARDINALITY, "many");
    assertThatThrownBy(() -> DorisGraph.open(settings))
        .hasMessageContaining("use single, list or set");
  }

  @Test
  void takesNumbersAndUuidsForTheirStrings() {
    UUID uuid = UUID.randomUUID();
    graph.addVertex(T.id, 7).addEdge("to", graph.addVertex(T.id, uuid), T.id, 8L);

    assertThat(g.V(7L).outE().id().toList()).containsExactly("8");
    assertThat(g.V().hasId(uuid).in().id().toList()).containsExactly("7");
    assertThatThrownBy(() -> graph.addVertex(T.id, "7"))
        .hasMessage("Vertex with id already exists: 7");
  }

  @Test
  void refusesAWriteWholeIfAnyPartDoesNotFit() {
    Vertex kept = graph.addVertex("name", "kept");

    assertThatThrownBy(() -> graph.addVertex(T.id, "é".repeat(128)))
        .hasMessageStartingWith("LIMIT_EXCEEDED");
    assertThatThrownBy(() -> graph.addVertex("fine", 1, "odd", new Object()))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> kept.property("name", "half \uD83D"))
        .hasMessageStartingWith("INVALID_ARGUMENT");
    assertThat(g.V().valueMap().toList()).containsExactly(Map.of("name", List.of("kept")));
  }

  @Test
  void copiesAValueThatItsOwnerMayChange() {
    List<Integer> sizes = new ArrayList<>(List.of(1));
    Vertex vertex = graph.addVertex("sizes", sizes);
    sizes.add(2);

    assertThat(vertex.<Object>value("sizes")).isEqualTo(List.of(1));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x'; DROP TABLE entity_common; --",
        "a\\",
        "\"",
        "$.a[*]",
        "/a/~0",
        "*",
        "0",
        "a\0b",
        "a\nb",
        "%_",
        "?",
        "%s",
        "\uD83D\uDE00"
      })
  void treatsAnyTextAsText(String text) {
    graph.addVertex(T.id, "other", "a", "b");
    graph
        .addVertex(T.id, text, T.label, text, text, text)
        .addEdge(text, g.V("other").next(), T.id, text);
    for (int pass = 0; pass < 2; pass++) {
      assertThat(g.V(text).has(text, text, text).outE(text).hasId(text).inV().id().toList())
          .containsExactly("other");
      assertThat(g.V().has(text, TextP.containing(text)).values(text).toList())
          .containsExactly(text);
      graph.tx().commit();
    }
  }

  @Test
  void keepsVariables() {
    graph.variables().set("a.b", List.of(1L));
    graph.variables().set("gone", 1);
    graph.variables().set("gone", 2);
    graph.variables().remove("gone");
    reopen();

    assertThat(graph.variables().asMap()).isEqualTo(Map.of("a.b", List.of(1L)));
  }

  @Test
  void opensThroughGraphFactory() throws Exception {
    Map<String, Object> given =
        Map.of(
            Graph.GRAPH,
            DorisGraph.class.getName(),
            DorisGraph.DATA,
            folder.resolve("other").toString());
    try (Graph other = GraphFactory.open(given)) {
      assertThat(other.traversal().V().count().next()).isZero();
      assertThat(other.features().toString())
          .contains("Transactions: true", "MultiProperties: true", "Computer: false");
    }
    assertThatThrownBy(() -> DorisGraph.open(new MapConfiguration(Map.of("dorisgraph.dta", "x"))))
        .hasMessageContaining("no setting 'dorisgraph.dta'");
  }

  @Test
  void treatsTheMissingEndOfAnEdgeAsAVertexWithoutProperties() {
    commit("g.addV('person').property(id, 'ada').property('name', 'Ada')");
    sql(
        "INSERT INTO entity_edge (world_id, edge_id, source_id, source_type, target_id, target_type, relation_type) VALUES ('main', 'e', 'ada', 'person', 'gone', 'city', 'visited')");
    reopen();

    for (GraphTraversalSource source : List.of(g, g.with("pushdown", false))) {
      assertThat(source.V().out().hasNot("name").elementMap().toList())
          .containsExactly(Map.of(T.id, "gone", T.label, "city"));
      assertThat(source.V().out().in().values("name").toList()).containsExactly("Ada");
      assertThat(source.V("gone").in().toList()).isEmpty();
    }
  }
}
