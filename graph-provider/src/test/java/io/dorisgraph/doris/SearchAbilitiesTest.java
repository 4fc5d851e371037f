package io.dorisgraph.doris;

import static io.dorisgraph.DorisSearch.text;
import static io.dorisgraph.DorisSearch.vector;
import static io.dorisgraph.doris.Clusters.initialize;
import static io.dorisgraph.doris.Clusters.settings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.dorisgraph.DorisGraph;
import io.dorisgraph.DorisSearch;
import io.dorisgraph.DorisServices;
import io.dorisgraph.Samples;
import io.dorisgraph.internal.index.VectorIndex;
import io.dorisgraph.internal.layout.doris.DorisVectors;
import io.dorisgraph.internal.search.doris.SearchAbility;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.structure.Database;
import io.dorisgraph.standin.StandIn;
import io.dorisgraph.standin.TestDatabase;
import io.dorisgraph.standin.sql.Cluster;
import io.dorisgraph.standin.sql.Quirk;
import io.dorisgraph.standin.sql.Release;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Whatever Doris's indexes do, a search gives the same answer. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Tag("server")
class SearchAbilitiesTest {
  private static final String INSERT =
      "INSERT INTO entity_common (world_id, instance_id, object_type_id, attributes) ";

  private final StandIn doris = new StandIn(1, null);
  private final TestDatabase database = doris.newDatabase();
  private final List<String> statements = new CopyOnWriteArrayList<>();

  @BeforeAll
  void fill() {
    doris.cluster.users.put("reader", new Cluster.User("reader", "", Set.of("SELECT")));
    doris.cluster.listener = statements::add;
    initialize(database.url());
    fill("main", "l2");
  }

  @AfterEach
  void forgetQuirks() {
    doris.cluster.play(Release.V4_1);
  }

  @AfterAll
  void stop() throws SQLException {
    doris.close();
  }

  @ParameterizedTest
  @CsvSource({
    "SCORE_REFUSED, TEXT_SCORE",
    "SCORE_IS_ZERO, TEXT_SCORE",
    "SCORE_GIVES_TOO_FEW, TEXT_SCORE",
    "MATCH_REFUSED, TEXT_SCORE",
    "NO_TEXT_INDEX, PLAIN_WORDS",
    "PARSER_SPLITS_AT_SPACES, PLAIN_WORDS",
    "PARSER_DROPS_STOP_WORDS, STOP_WORDS",
    "PARSER_JOINS_CHINESE, CHINESE",
    "PARSER_SPLITS_WITHIN_WORDS, OTHER_WORDS"
  })
  void textsAreFoundAndRanked(Quirk quirk, SearchAbility lost) {
    doris.cluster.quirks.add(quirk);
    try (DorisGraph graph = openAs("reader")) {
      assertFindsTexts(graph.traversal());
      assertThat(abilities(graph)).containsEntry(lost, false);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "ANN_SCALES_DISTANCES, APPROXIMATE_DISTANCE",
    "ANN_GIVES_TOO_FEW, APPROXIMATE_DISTANCE",
    "NO_CAST_OF_PATH_TO_ARRAY, VECTOR_COMPARISON"
  })
  void vectorsAreFoundAndScored(Quirk quirk, SearchAbility lost) {
    doris.cluster.quirks.add(quirk);
    try (DorisGraph graph = openAs("reader")) {
      assertFindsVectors(graph.traversal());
      assertThat(abilities(graph)).containsEntry(lost, false);
    }
  }

  @Test
  void withEveryAbilityDorisDoesTheWork() {
    try (DorisGraph graph = openAs("reader")) {
      assertThat(abilities(graph))
          .containsOnlyKeys(SearchAbility.values())
          .doesNotContainValue(false);
      statements.clear();

      assertFindsTexts(graph.traversal());
      assertFindsVectors(graph.traversal());

      assertThat(statements)
          .noneMatch(sql -> sql.contains(" REGEXP ") || sql.contains("l2_distance(embedding"))
          .anyMatch(sql -> sql.contains("score()"))
          .anyMatch(sql -> sql.contains("skip_delete_sign") && sql.contains("<> '~deleted'"));
    }
  }

  @Test
  void anIndexThatKeepsOldRowsIsNotBelieved() {
    fill("old", "l2");
    doris.cluster.quirks.add(Quirk.ANN_KEEPS_OLD_ROWS);
    try (DorisGraph graph = openAs("root")) {
      GraphTraversalSource g = graph.traversal().with("world", "old");
      assertFindsVectors(g);
      g.V("a").drop().iterate();
      g.V("b").property("v", List.of(50, 0)).iterate();
      graph.tx().commit();

      assertThat(found(vector(List.of(1, 0)).limit(1), g)).containsExactly("c");
      assertThat(found(vector(List.of(1, 0)), g)).containsExactly("c", "d", "b");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"V3_0", "V3_1", "V4_0"})
  void anOlderReleaseHasIndexesWhateverItCallsItself(Release release) {
    String newest = doris.cluster.versionComment;
    doris.cluster.play(release);
    doris.cluster.versionComment = newest;
    TestDatabase older = doris.newDatabase();
    initialize(older.url());
    try (DorisGraph graph = DorisGraph.open(settings(older.url()))) {
      fill(graph.traversal(), "l2");

      assertFindsTexts(graph.traversal());
      assertFindsVectors(graph.traversal());
      assertThat(abilities(graph))
          .containsEntry(SearchAbility.VECTOR_INDEX, false)
          .containsEntry(SearchAbility.PLAIN_WORDS, true)
          .containsEntry(SearchAbility.TEXT_SCORE, release == Release.V4_0);
    }
  }

  @Test
  void aReaderFollowsOtherProgramsAndAWriterAlsoRepairsTheVectors() {
    fill("theirs", "cosine");
    database.execute(
        "UPDATE entity_common SET attributes = '{\"body\": \"gasket\", \"v\": [1, 0.001]}' WHERE world_id = 'theirs' AND instance_id = 'a'",
        "DELETE FROM entity_common WHERE world_id = 'theirs' AND instance_id IN ('b', 'c')",
        INSERT + "VALUES ('theirs', 'e', 'report', '{\"body\": \"pump\", \"v\": [0, 7]}')");
    String rows = "SELECT * FROM entity_common WHERE world_id = 'theirs' ORDER BY instance_id";
    List<String> written = database.execute(rows);
    String vectors =
        "SELECT instance_id, ARRAY_MIN(embedding) > 0 FROM %s WHERE world_id = 'theirs' ORDER BY instance_id";

    for (String user : List.of("reader", "root")) {
      try (DorisGraph graph = openAs(user)) {
        GraphTraversalSource g = graph.traversal().with("world", "theirs");
        assertThat(found(text("gasket pump"), g)).containsExactlyInAnyOrder("a", "e");
        assertThat(found(vector(List.of(0, 1)), g)).containsExactly("e", "a", "d");

        Store store = Database.of(graph).store();
        DorisVectors table =
            DorisVectors.of(store.tables(), store.indexes().of("theirs", VectorIndex.class)).get(0);
        assertThat(database.execute(vectors.formatted(table.table())))
            .isEqualTo(
                user.equals("root")
                    ? List.of("a 1", "d 0", "e 0")
                    : List.of("a 0", "b 0", "c 0", "d 0"));
      }
    }
    assertThat(database.execute(rows)).isEqualTo(written);
  }

  @ParameterizedTest
  @EnumSource(names = {"NO_SHOW_PARTITIONS", "PARTITION_VERSION_STAYS"})
  void withoutVersionsEachSearchLooks(Quirk quirk) {
    doris.cluster.quirks.add(quirk);
    try (DorisGraph graph = openAs("reader")) {
      assertThat(found(text(quirk.name()), graph.traversal())).isEmpty();
      database.execute(
          INSERT + "VALUES ('main', 'e', 'report', '{\"body\": \"%s\"}')".formatted(quirk));

      assertThat(found(text(quirk.name()), graph.traversal())).containsExactly("e");
      assertThat(abilities(graph)).containsEntry(SearchAbility.TABLE_VERSIONS, false);
    }
  }

  @Test
  void withoutScoreAnyNumberOfTextsIsRanked() {
    TestDatabase large = doris.newDatabase();
    initialize(large.url());
    large.execute(
        "INSERT INTO entity_common (world_id, instance_id, object_type_id, search_text) SELECT 'main', CONCAT(a.n, '-', b.n), 'report', CONCAT('pump a', a.n, ' b', b.n) FROM "
            + Samples.MANY_PAIRS);
    doris.cluster.quirks.add(Quirk.NO_TEXT_INDEX);

    try (DorisGraph graph = DorisGraph.open(settings(large.url()))) {
      assertThat(found(text("pump a7 b9").limit(1), graph.traversal())).containsExactly("7-9");
    }
  }

  private static void assertFindsTexts(GraphTraversalSource g) {
    assertThat(found(text("pump"), g)).containsExactly("a", "b");
    assertThat(found(text("the pump").phrase(), g)).containsExactly("b");
    assertThat(found(text("the"), g)).containsExactly("b");
    assertThat(found(text("压泵"), g)).containsExactly("c");
    assertThat(g.V().has("~text", "öl pump_seal").id().toList()).containsExactly("d");
  }

  private static void assertFindsVectors(GraphTraversalSource g) {
    List<Map<String, Object>> hits = vector(List.of(-1, 0)).limit(2).on(g).toList();
    assertThat(hits)
        .extracting(hit -> ((Vertex) hit.get("element")).id())
        .containsExactly("a", "b");
    assertThat((Double) hits.get(1).get("score")).isCloseTo(0.1, within(1e-6));
  }

  private void fill(String world, String metric) {
    try (DorisGraph graph = openAs("root")) {
      if (!world.equals("main")) {
        graph.traversal().call("dorisgraph.world.create", Map.of("name", world)).iterate();
      }
      fill(graph.traversal().with("world", world), metric);
    }
  }

  private static void fill(GraphTraversalSource g, String metric) {
    DorisServices.createTextIndex("words", "body").on(g).iterate();
    DorisServices.createVectorIndex("near", "v", 2).metric(metric).on(g).iterate();
    List<String> bodies =
        List.of("Pump, PUMP", "Behind the pump: a slow leak", "液压泵漏油", "ÖL, pump_seal");
    for (int i = 0; i < bodies.size(); i++) {
      g.addV("report")
          .property(T.id, "abcd".substring(i, i + 1))
          .property("body", bodies.get(i))
          .property("v", List.of(i + 1, 0))
          .iterate();
    }
    g.tx().commit();
  }

  private static List<Object> found(DorisSearch search, GraphTraversalSource g) {
    return search.on(g).select("element").id().toList();
  }

  private static Map<SearchAbility, Boolean> abilities(DorisGraph graph) {
    return Database.of(graph).store().probeSearch();
  }

  private DorisGraph openAs(String user) {
    return DorisGraph.open(settings(database.url() + "&user=" + user));
  }
}
