package io.dorisgraph.internal.cli;

import com.google.common.base.CaseFormat;
import com.google.common.collect.Maps;
import io.dorisgraph.DorisGraph;
import io.dorisgraph.internal.sql.schema.WorldNames;
import io.dorisgraph.internal.store.load.BulkLoad;
import io.dorisgraph.internal.structure.Database;
import io.dorisgraph.internal.value.Attributes;
import io.dorisgraph.internal.value.StoredProperty;
import java.io.PrintWriter;
import java.util.List;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerFactory;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerGraph;

/** The graphs that come with TinkerPop. */
enum Sample {
  AIR_ROUTES;

  /** Loads the sample into a temporary folder, which goes when the process ends. */
  DorisGraph open(PrintWriter err) {
    try (var unused = ProgressLine.waiting(err, "Loading " + this + " into a temporary folder")) {
      DorisGraph graph = DorisGraph.open(TemporaryFolders.create());
      Shutdown.cleanUp(graph::close);
      fill(graph);
      return graph;
    }
  }

  private void fill(DorisGraph graph) {
    try (TinkerGraph source = TinkerFactory.createAirRoutes();
        BulkLoad load = Database.of(graph).store().newLoad(WorldNames.DEFAULT)) {
      Shutdown.check();
      source
          .vertices()
          .forEachRemaining(
              vertex -> load.addVertex(id(vertex), vertex.label(), attributes(vertex), 0));
      source
          .edges()
          .forEachRemaining(
              edge ->
                  load.addEdge(
                      id(edge),
                      edge.label(),
                      id(edge.outVertex()),
                      id(edge.inVertex()),
                      attributes(edge),
                      0));
      Shutdown.check();
      load.publish((origin, field) -> "the sample " + this);
    }
  }

  /** The name that users type. */
  @Override
  public String toString() {
    return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_HYPHEN, name());
  }

  private static String id(Element element) {
    return element.id().toString();
  }

  private static Attributes attributes(Element element) {
    return Attributes.of(
        Maps.toMap(element.keys(), key -> List.of(StoredProperty.of(element.value(key)))));
  }
}
