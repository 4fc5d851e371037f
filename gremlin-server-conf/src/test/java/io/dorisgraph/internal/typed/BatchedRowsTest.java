package io.dorisgraph.internal.typed;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableList;
import io.dorisgraph.DorisGraph;
import io.dorisgraph.internal.columnar.ArrowMemory;
import io.dorisgraph.internal.language.Scripts;
import io.dorisgraph.internal.row.Writers;
import io.dorisgraph.server.Databases;
import io.dorisgraph.server.Databases.Engine;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.util.Text;
import org.apache.commons.configuration2.MapConfiguration;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The engine's batches give the same table as the traversal's objects would. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class BatchedRowsTest {
  private static final ImmutableList<String> AS_BATCHES =
      ImmutableList.of(
          "g.V()",
          "g.E()",
          "g.V().hasLabel('part')",
          "g.V().hasLabel('none')",
          "g.V().elementMap()",
          "g.V().elementMap('n', 'mixed', 'absent')",
          "g.V().valueMap()",
          "g.V().valueMap(true)",
          "g.V().valueMap('n', 'tags')",
          "g.V().valueMap().by(unfold())",
          "g.E().valueMap(true)",
          "g.V().out().path().by(id)",
          "g.with('executor', 'sql').V().repeat(out()).emit().times(2).path().by('mixed')",
          "g.V().as('a').out().as('b').project('both').by(path().by(label))",
          "g.V().id()",
          "g.V().label()",
          "g.V().values('n')",
          "g.V().values('wide')",
          "g.V().values('mixed')",
          "g.V().values('at')",
          "g.V().both().values('text')",
          "g.V().skip(0).out()",
          "g.E().has('weight', gt(0.5))",
          "g.V().project('a', 'b', 'c').by('n').by('text').by(constant(1))",
          "g.V().project('id', 'degree').by(id).by(outE().count())",
          "g.V().as('a').out().as('b').select('a', 'b').by('text').by(id)");

  private record Table(Set<String> columns, List<String> rows) {}

  private final Databases databases = new Databases();
  private final Map<Engine, DorisGraph> graphs = new EnumMap<>(Engine.class);

  @BeforeAll
  void fill(@TempDir Path folder) {
    databases.doris().startFlight();
    for (Engine engine : Engine.values()) {
      DorisGraph graph =
          DorisGraph.open(
              new MapConfiguration(databases.create(engine, folder, Writers.EXCLUSIVE)));
      graphs.put(engine, graph);
      OffsetDateTime early = OffsetDateTime.parse("1960-01-02T03:04:05.000006Z");
      Vertex a =
          graph.addVertex(
              T.id,
              "a",
              T.label,
              "part",
              "n",
              1,
              "wide",
              1,
              "mixed",
              1,
              "text",
              "é\\ '😀\"\n",
              "at",
              early,
              "ok",
              true,
              "ratio",
              0.1f,
              "id",
              "own");
      Vertex b =
          graph.addVertex(
              T.id,
              "b",
              T.label,
              "part",
              "n",
              (short) -2,
              "wide",
              Long.MIN_VALUE,
              "mixed",
              "one",
              "text",
              "",
              "at",
              OffsetDateTime.parse("2024-02-29T23:00:00+05:30"),
              "ok",
              false,
              "score",
              Double.NaN);
      Vertex c =
          graph.addVertex(
              T.id,
              3L,
              T.label,
              "box",
              "mixed",
              0.5,
              "score",
              -1e-300,
              "tags",
              List.of(1, 2L),
              "key",
              new UUID(1, 2),
              "home",
              Map.of("floor", 1));
      a.addEdge("fits", b, T.id, "ab", "weight", 0.75);
      a.addEdge("fits", b, T.id, "ab2", "weight", 1);
      c.addEdge("holds", b, T.id, "cb");
      b.addEdge("fits", b, T.id, "bb", "note", "loop");
      graph.tx().commit();
    }
  }

  @AfterAll
  void close() throws SQLException {
    graphs.values().forEach(DorisGraph::close);
    databases.close();
  }

  @ParameterizedTest
  @EnumSource
  void valuesElementsAndMapsOfValuesComeAsBatches(Engine engine) throws IOException {
    for (String script : AS_BATCHES) {
      assertSame(graphs.get(engine), script, true);
    }
  }

  @ParameterizedTest
  @EnumSource
  void theRestComeAsObjects(Engine engine) throws IOException {
    DorisGraph graph = graphs.get(engine);
    for (String script :
        List.of(
            "g.E().elementMap()",
            "g.V().values('home')",
            "g.V().out().path()",
            "g.V().aggregate('x').id()",
            "g.with('executor', 'memory').V().id()")) {
      assertSame(graph, script, false);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aTransactionSeesItsOwnWrites(Engine engine) throws IOException {
    DorisGraph graph = graphs.get(engine);
    graph.addVertex(T.id, "new", "fresh", 1);
    try (TypedResults results = new TypedResults()) {
      Traversal.Admin<?, ?> all = Scripts.traversal("g.V()", graph.traversal());
      if (!results.addAll(all, size -> {})) {
        add(all, results);
      }
      assertThat(read(results).rows).hasSize(4).anyMatch(row -> row.contains("fresh=1"));
    } finally {
      graph.tx().rollback();
    }
  }

  @Test
  void theLastDayOfTheYear9999IsATimestamp() throws IOException {
    Table dates =
        objects(graphs.values().iterator().next(), "g.inject(datetime('2020-01-01T00:00:00Z'))");
    Table last =
        objects(graphs.values().iterator().next(), "g.inject(datetime('9999-12-31T23:59:59Z'))");
    assertThat(last.columns)
        .isEqualTo(dates.columns)
        .singleElement()
        .asString()
        .contains("Timestamp");
  }

  @Test
  void theKeysOfOtherLabelsDoNotCount() throws IOException {
    try (DorisGraph graph = DorisGraph.open(new MapConfiguration(Map.of()))) {
      graph
          .traversal()
          .addV("plain")
          .property("n", 1)
          .addV("listed")
          .property(VertexProperty.Cardinality.list, "n", 1)
          .property(VertexProperty.Cardinality.list, "n", 2)
          .iterate();
      graph.tx().commit();
      assertSame(graph, "g.V().hasLabel('plain').has('n')", true);
      assertSame(graph, "g.V().hasLabel(neq('plain')).valueMap()", false);
    }
  }

  @Test
  void mappedTablesAndManyBatchesKeepTheirOrder(@TempDir Path folder) throws IOException {
    Files.write(
        folder.resolve("part.csv"),
        Stream.concat(
                Stream.of("id,size,name"),
                IntStream.range(0, 70_000)
                    .mapToObj(i -> i + "," + (i % 7 == 0 ? "" : i) + ",p" + i))
            .toList());
    Path mapping =
        Files.writeString(
            folder.resolve("parts.sql"),
            "CREATE PROPERTY GRAPH parts VERTEX TABLES ('part.csv' AS part KEY (id))");
    try (DorisGraph graph =
        DorisGraph.open(
            new MapConfiguration(
                Map.of(
                    DorisGraph.MAPPING,
                    mapping.toString(),
                    DorisGraph.DATA,
                    folder.resolve("data").toString())))) {
      String script = "g.V().order().by('name', desc)";
      assertThat(batched(graph, script, true)).isEqualTo(objects(graph, script));
    }
  }

  @Test
  void aBatchOfHugeRowsIsLeftToTheObjects(@TempDir Path folder) throws IOException {
    Path mapping =
        Files.writeString(
            folder.resolve("texts.sql"),
            "CREATE PROPERTY GRAPH texts VERTEX TABLES ((SELECT id, repeat('x', 1000000) AS body FROM 'ids.csv') AS t KEY (id))");
    Files.write(
        folder.resolve("ids.csv"),
        Stream.concat(Stream.of("id"), IntStream.range(0, 40).mapToObj(String::valueOf)).toList());
    try (DorisGraph graph =
        DorisGraph.open(new MapConfiguration(Map.of(DorisGraph.MAPPING, mapping.toString())))) {
      assertThat(batched(graph, "g.V().values('body')", false).rows.size()).isEqualTo(40);
      assertThat(batched(graph, "g.V().has('id', lt(4)).values('body')", true).rows.size())
          .isEqualTo(4);
    }
  }

  private static void assertSame(DorisGraph graph, String script, boolean isBatched)
      throws IOException {
    Table expected = objects(graph, script);
    Table found = batched(graph, script, isBatched);
    assertThat(found.columns).as(script).isEqualTo(expected.columns);
    assertThat(found.rows).as(script).containsExactlyInAnyOrderElementsOf(expected.rows);
  }

  private static Table batched(DorisGraph graph, String script, boolean isBatched)
      throws IOException {
    try (TypedResults results = new TypedResults()) {
      Traversal.Admin<?, ?> traversal = Scripts.traversal(script, graph.traversal());
      assertThat(results.addAll(traversal, size -> {})).as(script).isEqualTo(isBatched);
      if (!isBatched) {
        add(traversal, results);
      }
      return read(results);
    }
  }

  private static Table objects(DorisGraph graph, String script) throws IOException {
    try (TypedResults results = new TypedResults()) {
      add(Scripts.traversal(script, graph.traversal()), results);
      return read(results);
    }
  }

  private static void add(Iterator<?> traversal, TypedResults results) throws IOException {
    while (traversal.hasNext()) {
      results.add(traversal.next());
    }
  }

  private static Table read(TypedResults results) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    results.write(TypedResults.Format.ARROW, bytes, size -> {});
    try (BufferAllocator memory = ArrowMemory.open();
        ArrowReader reader =
            new ArrowStreamReader(new ByteArrayInputStream(bytes.toByteArray()), memory)) {
      VectorSchemaRoot batch = reader.getVectorSchemaRoot();
      List<String> rows = new ArrayList<>();
      while (reader.loadNextBatch()) {
        for (int row = 0; row < batch.getRowCount(); row++) {
          Map<String, Object> cells = new TreeMap<>();
          for (FieldVector column : batch.getFieldVectors()) {
            Object cell = column.getObject(row);
            cells.put(column.getName(), cell instanceof Text ? "'" + cell : cell);
          }
          rows.add(cells.toString());
        }
      }
      return new Table(
          batch.getSchema().getFields().stream().map(Object::toString).collect(Collectors.toSet()),
          rows);
    }
  }
}
