package io.dorisgraph.internal.search;

import static io.dorisgraph.DorisSearch.text;
import static io.dorisgraph.DorisSearch.vector;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dorisgraph.DorisSearch;
import io.dorisgraph.DorisServices;
import io.dorisgraph.internal.layout.EngineFeature;
import io.dorisgraph.internal.row.Writers;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The columns for text and vectors that another program has filled. */
class FilledColumnsTest extends SearchFixture {
  @Override
  protected Writers writers() {
    return Writers.SHARED;
  }

  @BeforeEach
  void fill() {
    sql(
        store().has(EngineFeature.SEARCH_INDEXES)
            ? "ALTER TABLE entity_common ADD COLUMN (embedding_768 ARRAY<FLOAT> NULL)"
            : "ALTER TABLE entity_common ADD COLUMN embedding_768 FLOAT[]");
    insert("a", "hydraulic pump 液压泵", axis(3, 0).toString());
    insert("b", "valve", axis(1, 1).toString());
    insert("short", "valve", "[1, 2]");
    insert("none", "", "NULL");
    reopen();
  }

  @Test
  void areSearchedAsTheyAre() {
    assertThat(found(text("压泵"))).containsExactly("a");
    assertThat(g.V().has("~text", "valve").count().next()).isEqualTo(2);
    assertThat(found(vector(axis(1, 0)))).containsExactly("a", "b");
    assertThat(found(vector(axis(1, 0)).key("embedding_768").metric("l2")))
        .containsExactly("b", "a");
    assertThat(found(DorisSearch.hybrid("hydraulic", axis(1, 0)).limit(1))).containsExactly("a");
    assertThatThrownBy(() -> found(vector(List.of(1)).key("embedding_768")))
        .hasMessageContaining("list of 768");

    closeGraph();
    openGraph();
    insert("c", "hydraulic", axis(0, 1).toString());
    sql("DELETE FROM entity_common WHERE instance_id = 'a'");
    if (!store().has(EngineFeature.SEARCH_INDEXES)) {
      reopen();
    }
    assertThat(found(text("hydraulic"))).containsExactly("c");
    assertThat(found(vector(axis(0, 1)))).containsExactly("c", "b");
  }

  @Test
  void outliveAnIndexOnKeys() {
    DorisServices.createTextIndex("words", "name").on(g).iterate();
    DorisServices.createVectorIndex("near", "embedding_768", 768).metric("l2").on(g).iterate();
    g.V("a").property("name", "renamed").iterate();
    graph.tx().commit();

    assertThat(found(text("renamed hydraulic").allWords())).containsExactly("a");
    assertThat(found(text("named"))).containsExactlyInAnyOrder("b", "short", "none");
    assertThat(found(vector(axis(1, 0)))).containsExactly("b", "a");
    DorisServices.dropIndex("words").on(g).iterate();
    assertThat(column("SELECT search_text FROM entity_common WHERE instance_id = 'a'"))
        .containsExactly("hydraulic pump 液压泵");
  }

  @Test
  void aRebuildTakesInWhatWasWrittenPastTheIndex() {
    DorisServices.createTextIndex("words", "name").on(g).iterate();
    indexVectors(2, "l2");
    sql(
        "INSERT INTO entity_common (world_id, instance_id, object_type_id, attributes) VALUES ('main', 'late', 'thing', '{\"name\": \"gasket\", \"v\": [1, 2]}')");

    g.call("dorisgraph.index.rebuild").iterate();

    assertThat(found(text("gasket"))).containsExactly("late");
    assertThat(found(vector(List.of(1, 2)))).containsExactly("late");
    assertThat(g.V().has("v").values("v").toList()).containsExactly(List.of(1, 2));
  }

  @Test
  void aRebuildForgetsWhatWasRemovedPastTheIndex() {
    DorisServices.createTextIndex("words", "name").on(g).iterate();
    sql(
        "INSERT INTO entity_common (world_id, instance_id, object_type_id, attributes, search_text) VALUES ('main', 'bare', 'thing', '{}', 'theirs\u001egasket')");

    g.call("dorisgraph.index.rebuild").iterate();

    assertThat(found(text("gasket"))).isEmpty();
    assertThat(found(text("theirs"))).containsExactly("bare");
  }

  @Test
  void anIndexedVectorSurvivesAProgramThatCopiesOnlyTheSharedColumns() {
    report("r1", "", "v", List.of(1, 2));
    indexVectors(2, "l2");
    report("r2", "", "v", List.of(3, 4));
    sql(
        "INSERT INTO entity_common (world_id, instance_id, object_type_id, attributes) SELECT 'copy', instance_id, object_type_id, attributes FROM entity_common");

    assertThat(g.with("world", "copy").V().values("v").toList())
        .containsExactlyInAnyOrder(List.of(1, 2), List.of(3, 4));
  }

  private void insert(String id, String text, String vector) {
    sql(
        "INSERT INTO entity_common (world_id, instance_id, object_type_id, attributes, search_text, embedding_768) VALUES ('main', '%s', 'thing', '{\"name\": \"named\"}', '%s', %s)"
            .formatted(id, text, vector));
  }

  private static List<Integer> axis(int first, int second) {
    return IntStream.range(0, 768).mapToObj(i -> i == 0 ? first : i == 1 ? second : 0).toList();
  }
}
