package io.dorisgraph.sqlg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Maps;
import io.dorisgraph.internal.admin.Setup;
import io.dorisgraph.internal.layout.TableOptions;
import io.dorisgraph.internal.row.Author;
import io.dorisgraph.internal.settings.StoreSettings;
import io.dorisgraph.internal.sql.dialect.DorisDialect;
import io.dorisgraph.internal.sql.plan.WorldAt;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.store.load.BulkLoad;
import io.dorisgraph.internal.value.Attributes;
import io.dorisgraph.internal.value.StoredProperty;
import io.dorisgraph.standin.StandIn;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.apache.commons.configuration2.BaseConfiguration;
import org.apache.commons.configuration2.Configuration;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.util.Gremlin;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import org.umlg.sqlg.SqlgPlugin;
import org.umlg.sqlg.structure.SqlgGraph;

/** Unmodified Sqlg, on its own TinkerPop, over both engines. */
@ParameterizedClass
@ValueSource(booleans = {false, true})
class DorisSqlgTest {
  private static final String AWKWARD = "o'neil\\, [x]:::%27?";

  @Parameter boolean onDoris;
  @TempDir Path folder;
  private final Configuration settings = new BaseConfiguration();
  private StandIn doris;
  private SqlgGraph graph;
  private GraphTraversalSource g;

  @BeforeEach
  void open() {
    doris = new StandIn(1, null);
    settings.setProperty(
        onDoris ? StoreSettings.URL : StoreSettings.DATA,
        onDoris ? doris.newDatabase().url() : folder.toString());
    Setup.run(StoreSettings.of(settings), TableOptions.DEFAULT, null);
    try (Store store = Store.open(StoreSettings.of(settings))) {
      try (BulkLoad load = store.newLoad("it's")) {
        load.addVertex(
            "ada",
            "person",
            attributes(Map.of("name", "Ada", "Name", "A.", "age", 36, "admin", true)),
            0);
        load.addVertex(
            AWKWARD,
            "person",
            attributes(Map.of("name", "O'Neil\\", "age", 41, "admin", false)),
            0);
        load.addVertex(
            "tool", "software", attributes(Map.of("name", "Tool", "size", 5_000_000_000L)), 0);
        load.addEdge("e'1\\", "knows", "ada", AWKWARD, attributes(Map.of("weight", 0.5)), 0);
        load.addEdge("e2", "made", AWKWARD, "tool", attributes(Map.of("weight", 1)), 0);
        load.addEdge("e3", "made", "ada", "tool", attributes(Map.of("weight", 0.25)), 0);
        load.addEdge("e4", "knows", "ada", "tool", Attributes.NONE, 0);
        load.publish((origin, field) -> "");
      }
      try (BulkLoad load = store.newLoad("main")) {
        load.addVertex("ada", "person", attributes(Map.of("name", "Stranger")), 0);
        load.publish((origin, field) -> "");
      }
    }
    settings.setProperty(StoreSettings.WORLD, "it's");
    graph = DorisSqlg.open(settings);
    g = graph.traversal();
  }

  @AfterEach
  void close() throws SQLException {
    graph.close();
    doris.close();
  }

  @Test
  void readsOneWorldWithItsKeysAndTypes() {
    assertThat(g.V().values("name").toList()).containsExactlyInAnyOrder("Ada", "O'Neil\\", "Tool");
    assertThat(g.V().has("person", "admin", true).values("Name", "age").toList())
        .containsExactlyInAnyOrder("A.", 36);
    assertThat(g.V().hasLabel("software").values("size").toList()).containsExactly(5_000_000_000L);
    assertThat(g.V().has("name", "O'Neil\\").values("_id").toList()).containsExactly(AWKWARD);
    assertThat(g.E().hasLabel("made").values("weight").toList())
        .containsExactlyInAnyOrder(1.0, 0.25);
    assertThat(g.V().hasLabel("person").count().next()).isEqualTo(2);
  }

  @Test
  void followsEdgesThroughIdsWithQuotesAndBackslashes() {
    Vertex awkward = g.V().has("_id", AWKWARD).next();

    assertThat(g.V(awkward.id()).both().values("name").toList())
        .containsExactlyInAnyOrder("Ada", "Tool");
    assertThat(awkward.edges(Direction.IN).next().<String>value("_id")).isEqualTo("e'1\\");
    assertThat(
            g.V().has("age", P.lt(40)).out("knows").out("made").path().by("name").next().objects())
        .containsExactly("Ada", "O'Neil\\", "Tool");
    assertThat(g.V().hasLabel("person").where(__.in("knows")).values("age").toList())
        .containsExactly(41);
    assertThat(
            g.V()
                .hasLabel("person")
                .order()
                .by("age", Order.desc)
                .project("n")
                .by(__.out().count())
                .select("n")
                .toList())
        .containsExactly(1L, 3L);
    assertThat(g.V().has("name", "Ada").repeat(__.out()).times(2).values("name").toList())
        .containsExactly("Tool");
    assertThat(g.V().hasLabel("person").order().by("age").skip(1).values("age").toList())
        .containsExactly(41);
  }

  @Test
  void writesNothing() {
    assertThatThrownBy(() -> g.V().has("name", "Ada").property("age", 1).iterate())
        .isInstanceOf(RuntimeException.class);
    assertThatThrownBy(() -> g.V().drop().iterate()).isInstanceOf(RuntimeException.class);
    assertThatThrownBy(() -> g.addV("new").iterate()).isInstanceOf(RuntimeException.class);
    graph.tx().rollback();

    assertThat(g.V().values("age").toList()).containsExactlyInAnyOrder(36, 41);
  }

  @Test
  void sqlgFindsThePluginByItsUrl() {
    SqlgPlugin plugin = SqlgPlugin.load("jdbc:doris://a,b:9031/db");
    String managed = plugin.manageJdbcUrl("jdbc:doris://a,b:9031/db");

    assertThat(plugin.instantiateDialect()).isInstanceOf(DorisDialect.class);
    assertThat(managed).startsWith("jdbc:mysql:loadbalance://a:9030,b:9031/db?");
    assertThat(plugin.getDriverFor(managed)).isEqualTo("com.mysql.cj.jdbc.Driver");
    assertThat(plugin.getDriverFor("jdbc:mysql://a/db")).isNull();
  }

  @Test
  void runsOnSqlgsOwnTinkerPop() {
    assertThat(Gremlin.version()).isEqualTo("3.7.4");
  }

  @Test
  void refusesAnUnknownWorldAndAMisspeltSetting() {
    graph.close();
    settings.setProperty(StoreSettings.WORLD, "its");
    assertThatThrownBy(() -> DorisSqlg.open(settings))
        .hasMessageContainingAll("WORLD_NOT_FOUND", "use one of", "main");
    settings.setProperty("dorisgraph.wrold", "main");
    assertThatThrownBy(() -> DorisSqlg.open(settings))
        .hasMessageContaining("the nearest is 'dorisgraph.world'");
  }

  @Test
  void readsAForkOnlyIfItIsACopy() {
    graph.close();
    try (Store store = Store.open(StoreSettings.of(settings))) {
      store.worldChanges(Author.UNKNOWN).fork(WorldAt.present("it's"), "fork");
    }
    settings.setProperty(StoreSettings.WORLD, "fork");
    if (onDoris) {
      graph = DorisSqlg.open(settings);
      assertThat(graph.traversal().V().toList()).hasSize(3);
    } else {
      assertThatThrownBy(() -> DorisSqlg.open(settings)).hasMessageContaining("detach it first");
    }
  }

  @Test
  void aNewFolderIsAnEmptyGraph() {
    Configuration empty = new BaseConfiguration();
    empty.setProperty(StoreSettings.DATA, folder.resolve("new").toString());
    try (SqlgGraph fresh = DorisSqlg.open(empty)) {
      assertThat(fresh.traversal().V().toList()).isEmpty();
    }
  }

  private static Attributes attributes(Map<String, Object> values) {
    return Attributes.of(Maps.transformValues(values, value -> List.of(StoredProperty.of(value))));
  }
}
