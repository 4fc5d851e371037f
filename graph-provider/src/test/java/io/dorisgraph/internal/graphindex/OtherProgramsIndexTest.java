package io.dorisgraph.internal.graphindex;

import static org.assertj.core.api.Assertions.assertThat;

import io.dorisgraph.DorisGraph;
import io.dorisgraph.Oracle;
import io.dorisgraph.Samples;
import io.dorisgraph.internal.executor.Choice;
import io.dorisgraph.internal.row.Writers;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The index of tables that other programs write too. */
class OtherProgramsIndexTest extends IndexFixture {
  private static final String NAMES = "g.V().out('ships').values('name')";
  private static final String EDGE =
      "INSERT INTO entity_edge (world_id, edge_id, source_id, source_type, target_id, target_type, relation_type) VALUES ('main', 'x', 'cork', 'depot', '%s', '%s', 'ships')";

  OtherProgramsIndexTest() {
    settings.setProperty(DorisGraph.CACHE_TTL_SECONDS, 0);
  }

  @Override
  protected Writers writers() {
    return Writers.SHARED;
  }

  @BeforeEach
  void fill() {
    commit(Samples.DEPOTS);
    assertRunsInMemory(memory(), NAMES);
  }

  @Test
  void itLastsWhileNobodyWritesAndNoLonger() {
    assertRunsInMemory(g, NAMES);

    sql(EDGE.formatted("gear", "part"));
    assertThat(run(g, NAMES).reason()).isEqualTo(Choice.Reason.NOT_BUILT);
    assertRunsInMemory(memory(), NAMES);
    assertThat(Oracle.answers(g, NAMES)).contains("String(Gear)");
  }

  @Test
  void aCommitIsSeenAtOnceHoweverLongOthersRowsMayLag() {
    settings.setProperty(DorisGraph.CACHE_TTL_SECONDS, 3_600);
    reopen();
    assertRunsInMemory(memory(), NAMES);

    commit("g.V('graz').property('name', 'Gratz')");
    assertThat(Oracle.answers(g, NAMES)).contains("String(Gratz)");
  }

  @Test
  void aTransactionMayBuildOnARowThatItLacks() {
    settings.setProperty(DorisGraph.CACHE_TTL_SECONDS, 3_600);
    reopen();
    assertRunsInMemory(memory(), "g.V().out('ships').label()");
    sql(
        "INSERT INTO entity_common (world_id, instance_id, object_type_id) VALUES ('main', 'late', 'port')");

    Oracle.answers(g, "g.V('cork').addE('ships').to(V('late'))");
    assertThat(g.V("cork").out("ships").label().toList()).contains("port");
  }

  @ParameterizedTest
  @CsvSource({"nowhere, depot", "gear, depot"})
  void edgesThatDoNotFitTheirEndsAreLeftToSql(String id, String label) {
    sql(EDGE.formatted(id, label));

    assertThat(run(memory(), "g.V().out('ships').label()").detail())
        .contains("the edges 'ships'", "a vertex that is missing, or that has another label");
    assertRunsInMemory(memory(), "g.V().out('stocks').values('name')");
  }
}
