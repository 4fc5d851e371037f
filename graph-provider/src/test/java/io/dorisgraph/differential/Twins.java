package io.dorisgraph.differential;

import static org.assertj.core.api.Assertions.assertThat;

import io.dorisgraph.DorisGraph;
import io.dorisgraph.DorisServices;
import io.dorisgraph.Oracle;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.internal.sql.schema.WorldNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;

/** A world and a TinkerGraph that are given the same writes. */
final class Twins {
  final GraphTraversalSource theirs = Oracle.traversal(Oracle.open());
  final List<String> writes = new ArrayList<>();

  private final Supplier<DorisGraph> graph;
  private String world;

  /** Takes a supplier, since the graph may be opened again. */
  Twins(Supplier<DorisGraph> graph, String world) {
    this.graph = graph;
    this.world = world;
  }

  GraphTraversalSource ours() {
    GraphTraversalSource g = graph.get().traversal();
    return world.equals(WorldNames.DEFAULT) ? g : g.with("world", world);
  }

  /** Takes one of a {@link Case}'s writes. */
  void write(String script) {
    writes.add(script);
    if (script.equals(Case.COMMIT)) {
      graph.get().tx().commit();
    } else if (script.equals(Case.FORK)) {
      graph.get().tx().commit();
      String fork = UUID.randomUUID().toString();
      DorisServices.fork(fork).on(ours()).iterate();
      world = fork;
    } else if (script.startsWith(Case.VIEW)) {
      createView(script.substring(Case.VIEW.length()));
    } else {
      assertThat(Outcomes.outcome(() -> Oracle.answers(ours(), script)))
          .as(script)
          .isEqualTo(Outcomes.ofWrite(theirs, script));
    }
  }

  Optional<String> difference(Case example) {
    return Outcomes.difference(example, ours(), theirs);
  }

  /** A filter on values that SQL cannot compare exactly makes no view. */
  private void createView(String path) {
    try {
      DorisServices.createView("view" + writes.size(), path).on(ours()).iterate();
    } catch (DorisGraphException e) {
      assertThat(e).hasMessageStartingWith("INVALID_ARGUMENT: the path cannot be a view");
    }
  }
}
