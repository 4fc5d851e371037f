package io.dorisgraph.internal.search;

import static io.dorisgraph.DorisSearch.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dorisgraph.DorisSearch;
import io.dorisgraph.DorisServices;
import io.dorisgraph.internal.admin.Setup;
import io.dorisgraph.internal.layout.EngineFeature;
import io.dorisgraph.internal.layout.TableOptions;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.row.Writers;
import io.dorisgraph.internal.settings.StoreSettings;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.T;
import org.junit.jupiter.api.Test;

class SearchInWorldsTest extends SearchFixture {
  @Override
  protected Writers writers() {
    return Writers.EXCLUSIVE;
  }

  @Test
  void thePastIsRefusedAndAForkOfItIsSearched() {
    indexText();
    indexVectors(2, "l2");
    report("r1", "wet", "v", List.of(1, 2));
    DorisServices.tag("then").on(g).iterate();
    g.V("r1").property("body", "dry").property("v", List.of(3, 4)).iterate();
    graph.tx().commit();
    DorisServices.fork("past").asOf("then").on(g).iterate();

    assertThatThrownBy(() -> text("wet").on(g.with("asOf", "then")).toList())
        .hasMessageContaining("fork that point");
    assertThatThrownBy(() -> g.with("asOf", "then").V().has("~text", "wet").toList())
        .hasMessageContaining("fork that point");
    assertThat(g.with("asOf", "then").V().values("v").toList()).containsExactly(List.of(1, 2));
    assertThat(ids(text("wet").on(g.with("world", "past")))).containsExactly("r1");
    assertThat(ids(text("dry").on(g.with("world", "past")))).isEmpty();
  }

  @Test
  void hiddenRowsNeverShortenAResult() {
    indexVectors(1, "l2");
    IntStream.range(0, 40).forEach(i -> graph.addVertex(T.id, "v" + i, "v", List.of(i), "n", i));
    graph.tx().commit();
    DorisServices.fork("few").on(g).iterate();
    g.with("world", "few").V().has("n", P.lt(37)).drop().iterate();
    graph.tx().commit();

    assertThat(ids(DorisSearch.vector(List.of(0)).limit(2).on(g.with("world", "few"))))
        .containsExactly("v37", "v38");
    assertThat(found(DorisSearch.vector(List.of(0)).limit(2))).containsExactly("v0", "v1");
  }

  @Test
  void aForkKeepsTheTextThatCameWithItsRoot() {
    sql(
        "INSERT INTO entity_common (world_id, instance_id, object_type_id, attributes, search_text) VALUES ('main', 'a', 'thing', '{}', 'gasket'), ('main', 'b', 'thing', '{}', 'gasket')");
    reopen();
    indexText();
    DorisServices.fork("later").on(g).iterate();
    g.V("a").property("seen", true).iterate();
    graph.tx().commit();
    g.with("world", "later").V("b").property("seen", true).iterate();
    graph.tx().commit();

    assertThat(ids(text("gasket").on(g.with("world", "later")))).containsExactly("a", "b");
  }

  @Test
  void vectorsThatHaveLeftTheJsonStayWhenOthersBeginToWrite() {
    indexVectors(2, "l2");
    report("r1", "", "v", List.of(1, 2));
    String sql =
        "SELECT %s FROM entity_common"
            .formatted(store().dialect().cast("attributes", SqlType.TEXT));
    assertThat(column(sql).get(0)).doesNotContain("[");
    closeGraph();
    Setup.run(StoreSettings.of(settings), TableOptions.DEFAULT, Writers.SHARED);
    openGraph();

    assertThat(g.V().has("v").values("v").toList()).containsExactly(List.of(1, 2));
    DorisServices.rebuildIndex("near").on(g).iterate();
    assertThat(column(sql).get(0)).contains("[");
  }

  @Test
  void anIndexBelongsToItsWorld() {
    report("r1", "wet");
    DorisServices.fork("early").on(g).iterate();
    GraphTraversalSource early = g.with("world", "early");
    indexText();
    assertThatThrownBy(() -> text("wet").on(early).toList())
        .hasMessageContaining("'early' has no text index");

    DorisServices.createTextIndex("mine", "title", "body").on(early).iterate();
    assertThat(ids(text("wet").on(early))).containsExactly("r1");
    DorisServices.dropIndex("words").on(g).iterate();

    if (store().has(EngineFeature.SEARCH_INDEXES)) {
      assertThatThrownBy(() -> text("wet").on(early).toList())
          .hasMessageContaining("indexes of its root");
    } else {
      assertThat(ids(text("wet").on(early))).containsExactly("r1");
    }
  }

  @Test
  void aMergeBringsNoVectorThatTheParentsIndexRefuses() {
    DorisServices.fork("early").on(g).iterate();
    indexVectors(2, "l2");
    g.with("world", "early").addV().property("v", List.of(1)).iterate();
    graph.tx().commit();

    assertThatThrownBy(() -> DorisServices.merge("early").on(g).iterate())
        .hasMessageContaining("dimension of 1");
    assertThat(g.V().toList()).isEmpty();
  }
}
