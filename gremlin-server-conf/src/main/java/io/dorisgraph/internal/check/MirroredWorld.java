package io.dorisgraph.internal.check;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.internal.language.Scripts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.configuration2.BaseConfiguration;
import org.apache.commons.configuration2.Configuration;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerGraph;

/** A world, and a TinkerGraph that receives the same writes and gives the expected results. */
final class MirroredWorld {
  private final ResultChecker checker;
  private final GraphTraversalSource g;
  private final GraphTraversalSource reference;
  private final List<Consumer<GraphTraversalSource>> writes = new ArrayList<>();

  MirroredWorld(ResultChecker checker, GraphTraversalSource g) {
    Configuration settings = new BaseConfiguration();
    settings.setProperty(TinkerGraph.GREMLIN_TINKERGRAPH_VERTEX_ID_MANAGER, "STRING");
    settings.setProperty(TinkerGraph.GREMLIN_TINKERGRAPH_EDGE_ID_MANAGER, "STRING");
    this.checker = checker;
    this.g = g;
    this.reference = TinkerGraph.open(settings).traversal();
  }

  static Consumer<GraphTraversalSource> script(String text) {
    return g -> Scripts.traversal(text, g).iterate();
  }

  ResultChecker checker() {
    return checker;
  }

  GraphTraversalSource g() {
    return g;
  }

  /** A mirror for a source that should show what this one shows now, such as a new fork. */
  MirroredWorld copyFor(GraphTraversalSource other) {
    MirroredWorld copy = new MirroredWorld(checker, other);
    writes.forEach(copy::assume);
    return copy;
  }

  void commit(String script) {
    commit(script(script));
  }

  /** The reference gets the write only once it is committed, so a refusal leaves the two alike. */
  void commit(Consumer<GraphTraversalSource> write) {
    g.tx().rollback();
    write.accept(g);
    g.tx().commit();
    assume(write);
  }

  /** Gives the reference a write that has reached the world in another way. */
  void assume(Consumer<GraphTraversalSource> write) {
    write.accept(reference);
    writes.add(write);
  }

  void ask(RandomValues randomValues, String... templates) {
    ask(randomValues, List.of(templates));
  }

  void ask(RandomValues randomValues, List<String> templates) {
    for (String template : templates) {
      randomValues.expand(template).forEach(traversal -> compare(traversal, traversal));
    }
  }

  /** Takes a traversal, and one that gives the same on TinkerGraph. Returns its SQL. */
  @CanIgnoreReturnValue
  List<String> compare(String traversal, String equivalent) {
    return checker.expect(g, traversal, Scripts.traversal(equivalent, reference).toList());
  }
}
