package io.dorisgraph.internal.gremlin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dorisgraph.DorisGraph;
import io.dorisgraph.GraphTest;
import io.dorisgraph.Oracle;
import io.dorisgraph.internal.admin.Checkup;
import io.dorisgraph.internal.admin.Finding;
import io.dorisgraph.internal.row.Writers;
import io.dorisgraph.standin.DorisServer;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.TextP;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.T;
import org.junit.jupiter.api.Test;

/** Rows that plain SQL inserts, updates and deletes, beside those that DorisGraph writes. */
class SharedWritersTest extends GraphTest {
  SharedWritersTest() {
    settings.setProperty(DorisGraph.CACHE_TTL_SECONDS, 0);
  }

  @Override
  protected Writers writers() {
    return Writers.SHARED;
  }

  @Test
  void readsARowWithOnlyTheReferenceColumnsWhateverItsTypes() {
    List<String> values =
        List.of("7", "\"7\"", "7.5", "true", "5000000000", "[1, \"a\"]", "{\"w\": 2}");
    for (int i = 0; i < values.size(); i++) {
      insert("v" + i, "{\"x\": " + values.get(i) + "}");
    }

    Object yes = DorisServer.isDoris3() ? 1 : true;
    bothWays(
        "g.V().values('x')", 7, "7", 7.5, yes, 5_000_000_000L, List.of(1, "a"), Map.of("w", 2));
    bothWays("g.V().has('x', 7).id()", "v0");
    bothWays("g.V().has('x', gt(0)).not(has('x', 1)).id()", "v0", "v2", "v4");
    bothWays("g.V().has('x', gt(0)).count()", DorisServer.isDoris3() ? 4L : 3L);
    bothWays("g.V().has('x', " + yes + ").valueMap()", Map.of("x", List.of(yes)));
    bothWays("g.V().has('x', [1, 'a']).id()", "v5");
    bothWays("g.V().has('x', neq(7)).count()", 6L);
    bothWays("g.V().values('x').dedup().count()", 7L);
    bothWays(
        "g.V().order().by('x').id().fold()", List.of("v3", "v0", "v2", "v4", "v1", "v5", "v6"));
    assertThat(g.V().has("x", TextP.startingWith("7")).id().toList()).containsExactly("v1");
  }

  @Test
  void sortsAndSumsInOneStatementWhileTheValuesAllowIt() {
    insert("a", "{\"n\": 2}");
    commit("g.addV('thing').property(id, 'b').property('n', 1L)");

    assertThat(statementsOf(() -> assertThat(g.V().values("n").sum().next()).isEqualTo(3L)))
        .isOne();
    assertThat(
            statementsOf(
                () -> assertThat(g.V().order().by("n").id().toList()).containsExactly("b", "a")))
        .isOne();
  }

  @Test
  void believesTheJsonOnceAnotherProgramHasChangedIt() {
    commit(
        "g.addV('thing').property(id, 'a').property('kept', 1L).property('changed', 2L).property('retyped', true).property('gone', 0.1f)");
    bothWays("g.V('a').values('changed')", 2L);
    sql(
        "UPDATE entity_common SET attributes = '{\"kept\": 1, \"changed\": 3, \"retyped\": \"yes\", \"new\": 4}' WHERE instance_id = 'a'");

    bothWays("g.V('a').values('kept', 'changed', 'retyped', 'gone', 'new')", 1L, 3, "yes", 4);
    bothWays(
        "g.V('a').elementMap()",
        Map.of(T.id, "a", T.label, "thing", "kept", 1L, "changed", 3, "retyped", "yes", "new", 4));
    bothWays("g.V().or(has('changed', 2), has('gone'), has('retyped', true)).count()", 0L);
    assertThat(Checkup.run(store(), "main"))
        .anySatisfy(
            finding ->
                assertThat(finding.text())
                    .isEqualTo(
                        "vertex rows whose exact values disagree with their JSON: 1, such as 'a'"));
  }

  @Test
  void seesDeletesAndTombstonesAtOnce() {
    commit(
        "g.addV('thing').property(id, 'a').addE('to').to(__.addV('thing').property(id, 'b')).property(id, 'e').addV('thing').property(id, 'c')");
    bothWays("g.V('a').out().id()", "b");
    sql(
        "DELETE FROM entity_edge WHERE edge_id = 'e'",
        "UPDATE entity_common SET status = 'DELETED' WHERE instance_id = 'c'");

    bothWays("g.V('a').out().id()");
    bothWays("g.V().id()", "a", "b");
    commit("g.addV('again').property(id, 'c')");
    assertThat(Checkup.run(store(), "main"))
        .filteredOn(finding -> !finding.subject().equals("probes"))
        .allMatch(finding -> finding.severity() == Finding.Severity.OK);
    bothWays("g.V('c').label()", "again");
  }

  @Test
  void doesNotOverwriteWhatAnotherProgramHasJustChanged() {
    insert("a", "{\"n\": 1}");
    g.V("a").property("m", 2).iterate();
    sql("UPDATE entity_common SET attributes = '{\"n\": 5}' WHERE instance_id = 'a'");

    assertThatThrownBy(graph.tx()::commit).hasMessageStartingWith("WRITE_CONFLICT");
    commit("g.V('a').property('m', 2)");
    bothWays("g.V('a').values()", 5, 2);
  }

  @Test
  void takesAnyWorldThatHasRowsAndReportsBrokenEdges() {
    insert("a", "{}");
    for (String row :
        List.of(
            "'main', 'e', 'a', 'thing', 'gone'",
            "'main', 'e', 'a', 'wrong', 'a'",
            "'elsewhere', 'e', 'x', 'thing', 'y'")) {
      sql(
          "INSERT INTO entity_edge (world_id, edge_id, source_id, source_type, target_id, target_type, relation_type) VALUES ("
              + row
              + ", 'thing', 'to')");
    }

    assertThat(g.with("world", "elsewhere").E().inV().id().toList()).containsExactly("y");
    assertThat(Checkup.run(store(), "main"))
        .filteredOn(finding -> !finding.remedy().isEmpty())
        .extracting(Finding::text)
        .containsExactly(
            "dangling edges: 1, such as 'e'",
            "edges with a wrong label for an end: 1, such as 'e'",
            "duplicate edge ids: 1, such as 'e'");
  }

  private void insert(String id, String json) {
    sql(
        "INSERT INTO entity_common (world_id, instance_id, object_type_id, attributes) VALUES ('main', '"
            + id
            + "', 'thing', '"
            + json
            + "')");
  }

  private void bothWays(String query, Object... expected) {
    for (GraphTraversalSource source : List.of(g, g.with("pushdown", false))) {
      assertThat(Oracle.answers(source, query))
          .as(query)
          .isEqualTo(Stream.of(expected).map(Oracle::describe).sorted().toList());
    }
  }
}
