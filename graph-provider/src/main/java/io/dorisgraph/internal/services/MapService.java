package io.dorisgraph.internal.services;

import com.google.common.collect.ImmutableMap;
import io.dorisgraph.access.Role;
import io.dorisgraph.internal.structure.Workspace;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.service.Service;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;

/** A service that starts a traversal, and gives maps. */
public final class MapService extends StatelessService<Object, Map<String, Object>> {
  /** What a service does with its world and parameters. */
  public interface Action {
    List<Map<String, Object>> run(Workspace workspace, Parameters parameters);
  }

  /** The same, for results that stream. */
  public interface Reading {
    Iterator<Map<String, Object>> run(Workspace workspace, Parameters parameters);
  }

  /** The parameter with which a service that would write only says what it would do. */
  static final String DRY_RUN = "dryRun";

  private final Role role;
  private final boolean writes;
  private final Reading action;

  /**
   * Takes a role in the traversal's world. A service that takes more than a reader changes the
   * database, outside any transaction.
   */
  MapService(String name, Role role, ImmutableMap<String, String> parameters, Action action) {
    this(name, role, role.includes(Role.WRITER), parameters, streamed(action));
  }

  private MapService(
      String name,
      Role role,
      boolean writes,
      ImmutableMap<String, String> parameters,
      Reading action) {
    super("dorisgraph." + name, Service.Type.Start, parameters);
    this.role = role;
    this.writes = writes;
    this.action = action;
  }

  /**
   * For an action that may concern other worlds than the traversal's, and so checks roles itself.
   */
  public static MapService reading(
      String name, ImmutableMap<String, String> parameters, Reading action) {
    return new MapService(name, Role.NONE, false, parameters, action);
  }

  /** The same, for one that changes the database. */
  public static MapService writing(
      String name, ImmutableMap<String, String> parameters, Action action) {
    return new MapService(name, Role.NONE, true, parameters, streamed(action));
  }

  /** The answer about one thing, as a map that any driver can read. */
  public static List<Map<String, Object>> answer(ImmutableMap<String, Object> fields) {
    return List.of(new LinkedHashMap<>(fields));
  }

  @Override
  @SuppressWarnings("rawtypes")
  public CloseableIterator<Map<String, Object>> execute(ServiceCallContext context, Map given) {
    GraphTraversalSource g = source(context);
    Workspace workspace = Workspace.of(g.getGraph());
    if (role != Role.NONE) {
      workspace.require(role);
    }
    Parameters parameters = Parameters.of(this, given);
    boolean takesEffect = writes && !parameters.flag(DRY_RUN);
    if (takesEffect) {
      beginLastingWrite(g);
    }
    Iterator<Map<String, Object>> results = action.run(workspace, parameters);
    if (takesEffect) {
      workspace.endLastingWrite();
    }
    return CloseableIterator.of(results);
  }

  private static Reading streamed(Action action) {
    return (workspace, parameters) -> action.run(workspace, parameters).iterator();
  }
}
