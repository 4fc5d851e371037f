package io.dorisgraph.internal.ontology;

import io.dorisgraph.DorisGraph;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.adapter.ProjectName;
import io.dorisgraph.internal.value.Texts;
import io.dorisgraph.ontology.WorldContext;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.configuration2.MapConfiguration;

/** The graph of each project, opened when it is first asked for. */
final class Projects implements AutoCloseable {
  /** Many may be open, and by default each could take half of the heap. */
  private static final String CACHE_MEGABYTES = "48";

  private final ProjectDatabases databases;
  private final ProviderSettings settings;
  private final Map<ProjectName, DorisGraph> open = new ConcurrentHashMap<>();
  private boolean closed;

  Projects(ProjectDatabases databases, ProviderSettings settings) {
    this.databases = databases;
    this.settings = settings;
  }

  DorisGraph graph(WorldContext context, boolean makes) {
    ProjectName project =
        new ProjectName(context.tenant(), context.organization(), context.project());
    DorisGraph graph = open.get(project);
    return graph == null ? open(project, makes) : graph;
  }

  @Override
  public synchronized void close() {
    closed = true;
    open.values().forEach(DorisGraph::close);
    open.clear();
    databases.close();
  }

  private synchronized DorisGraph open(ProjectName project, boolean makes) {
    String database = project.identifier(settings.prefix());
    if (closed) {
      throw new DorisGraphException(ErrorCode.ENGINE_UNAVAILABLE, "the adapter has been closed");
    } else if (!open.containsKey(project) && !databases.has(database)) {
      if (!makes) {
        throw new DorisGraphException(
            ErrorCode.WORLD_NOT_FOUND,
            "the project %s has no database %s yet; check its name, or create something in it"
                .formatted(Texts.quote(project.toString()), database));
      }
      databases.make(database);
    }
    return open.computeIfAbsent(
        project,
        same -> {
          Map<String, String> all =
              new HashMap<>(Map.of(DorisGraph.CACHE_MEGABYTES, CACHE_MEGABYTES));
          all.putAll(settings.ofGraphs());
          all.putAll(databases.settings(database));
          // All projects have the same settings, so each would take in the same topics of Kafka.
          all.putAll(Map.of(DorisGraph.PROJECT, project.toString(), DorisGraph.PASSIVE, "true"));
          return DorisGraph.open(new MapConfiguration(all));
        });
  }
}
