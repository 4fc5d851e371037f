package io.dorisgraph.internal.graphindex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.primitives.Ints;
import io.dorisgraph.DorisGraph;
import io.dorisgraph.Oracle;
import io.dorisgraph.internal.row.Author;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.row.EdgeRow;
import io.dorisgraph.internal.row.End;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.VertexRow;
import io.dorisgraph.internal.value.Attributes;
import io.dorisgraph.internal.value.StoredProperty;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * The index under many random commits, which it must follow while parts are built, compacted and
 * evicted.
 */
@Tag("embedded")
class IndexModelTest extends IndexFixture {
  private static final int VERTICES = 300;
  private static final ImmutableList<String> QUERIES =
      ImmutableList.of(
          "g.V().elementMap()",
          "g.V().outE('a').elementMap()",
          "g.V().as('v').inE('b').as('e').outV().as('w').select('v', 'e', 'w').by(id).by('n').by(id)",
          "g.V().has('p', 'n', within(1, 2)).both().groupCount().by('n')",
          "g.V().hasLabel('q').out('a').in('a').dedup().count()");

  private final Random random = new Random(Long.getLong("index.seed", 0));

  @Test
  void itShowsEachCommit() {
    for (int round = 0; round < Integer.getInteger("index.rounds", 6); round++) {
      // These commits race with the reads that build the parts.
      CompletableFuture<Void> writes =
          CompletableFuture.runAsync(
              () -> IntStream.range(0, 3).forEach(i -> commitSome()),
              task -> new Thread(task).start());
      if (round % 3 == 0) {
        index().clear();
      }
      do {
        QUERIES.forEach(query -> Oracle.answers(memory(), query));
      } while (!writes.isDone());
      writes.join();
      QUERIES.forEach(query -> assertRunsInMemory(memory(), query));
    }
  }

  @Test
  void compactingChangesNoAnswerAndFreesTheChanges() {
    QUERIES.forEach(query -> assertRunsInMemory(memory(), query));
    Snapshot empty = index().current("main", Set.of()).snapshot();
    List<Change> changes = new ArrayList<>();
    Attributes one = Attributes.of(Map.of("n", List.of(StoredProperty.of(1))));
    for (int i = 0; i < 2_000; i++) {
      End end = new End("v" + (i * 7) % 1_000, "p");
      changes.add(
          new Change(
              Entity.EDGE,
              "e" + i,
              null,
              new EdgeRow("e" + i, "a", new End("v" + i % 10, "p"), end, one, 1),
              Author.UNKNOWN));
      if (i < 1_000) {
        changes.add(
            new Change(
                Entity.VERTEX,
                end.id(),
                null,
                new VertexRow(end.id(), "p", one, 1),
                Author.UNKNOWN));
      }
    }
    List<Change> removals =
        changes.stream()
            .filter(change -> change.id().matches("e.*3"))
            .map(
                change ->
                    new Change(Entity.EDGE, change.id(), change.after(), null, Author.UNKNOWN))
            .toList();
    Snapshot changed = empty.after(changes, 1).after(removals, 2);
    Snapshot compacted = changed.compacted();

    assertThat(List.of(changed.needsCompaction(), compacted.needsCompaction()))
        .containsExactly(true, false);
    assertThat(compacted.bytes()).isLessThan(changed.bytes() / 2);
    assertThat(edges(compacted))
        .hasSize(2 * 1_800)
        .containsExactlyInAnyOrderElementsOf(edges(changed));
    assertThat(edges(changed.after(changes, 1).after(removals, 2)))
        .as("applied twice")
        .containsExactlyInAnyOrderElementsOf(edges(changed));
  }

  @Test
  void whatDoesNotFitTheBudgetIsLeftToSql() {
    settings.setProperty(DorisGraph.CACHE_MEGABYTES, 1);
    reopen();
    Vertex hub = graph.addVertex(T.id, "hub");
    IntStream.range(0, 50).forEach(i -> hub.addEdge("few", hub));
    graph.tx().commit();
    assertRunsInMemory(memory(), "g.V().out('few').out('many').count()");

    IntStream.range(0, 12_000).forEach(i -> hub.addEdge("many", hub));
    graph.tx().commit();
    await(
        "g.V().out('many').count()",
        choice -> choice.detail().contains("does not fit into cacheMegabytes"));
    assertRunsInMemory(memory(), "g.V().out('few').count()");
    assertThat(index().statistics().bytes())
        .isPositive()
        .isLessThan(store().resources().memory().indexBytes());
  }

  private static List<String> edges(Snapshot snapshot) {
    List<String> all = new ArrayList<>();
    Slice slice = new Slice();
    EdgeTable table = Iterables.getOnlyElement(snapshot.edges(Set.of("a")));
    for (int vertex = 0; vertex < snapshot.vertices().end(); vertex++) {
      for (Adjacency list : List.of(table.out(), table.in())) {
        list.read(vertex, slice);
        assertThat(Ints.asList(slice.vertices).subList(slice.from, slice.to)).isSorted();
        for (int i = slice.from; i < slice.to; i++) {
          EdgeRow row = snapshot.row(table, slice.edge(i));
          all.add(
              List.of(
                      vertex,
                      slice.vertices[i],
                      row.id(),
                      row.source(),
                      row.target(),
                      row.attributes().asMap())
                  .toString());
        }
      }
    }
    return all;
  }

  private void commitSome() {
    Map<String, Vertex> vertices =
        new HashMap<>(Maps.uniqueIndex(graph.vertices(), vertex -> (String) vertex.id()));
    List<Edge> edges = Lists.newArrayList(graph.edges());
    Collections.shuffle(edges, random);
    for (Edge edge : edges.subList(0, Math.min(edges.size(), 60))) {
      if (random.nextBoolean()) {
        edge.property("n", random.nextInt(5));
      } else {
        edge.remove();
        edge.inVertex()
            .addEdge(random.nextBoolean() ? "a" : "b", edge.outVertex(), T.id, edge.id(), "n", 9);
      }
    }
    for (int i = 0; i < 250; i++) {
      Vertex one = any(vertices);
      if (i % 100 == 99) {
        vertices.remove((String) one.id()).remove();
      } else if (i % 5 == 0) {
        one.property("n", random.nextInt(5));
      } else {
        one.addEdge(random.nextBoolean() ? "a" : "b", any(vertices), "n", random.nextInt(5));
      }
    }
    graph.tx().commit();
  }

  private Vertex any(Map<String, Vertex> vertices) {
    return vertices.computeIfAbsent(
        "v" + random.nextInt(1 + random.nextInt(VERTICES)),
        id -> graph.addVertex(T.id, id, T.label, random.nextBoolean() ? "p" : "q", "n", 0));
  }
}
