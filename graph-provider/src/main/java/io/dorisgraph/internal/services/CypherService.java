package io.dorisgraph.internal.services;

import com.google.common.collect.ImmutableMap;
import io.dorisgraph.internal.cypher.host.Cypher;
import io.dorisgraph.internal.gremlin.step.StepKinds;
import java.util.Map;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.service.Service;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;
import org.jspecify.annotations.Nullable;

/**
 * {@code g.call('dorisgraph.cypher', [query: 'MATCH (n) RETURN count(n)'])}: a map for each row.
 */
public final class CypherService extends StatelessService<Object, Map<String, @Nullable Object>> {
  public static final String NAME = StepKinds.CYPHER_SERVICE;

  private final Cypher cypher;

  CypherService(Cypher cypher) {
    super(
        NAME,
        Service.Type.Start,
        ImmutableMap.of(
            "query", "The query, in Cypher.", "parameters", "A map of the values for its $names."));
    this.cypher = cypher;
  }

  /** For entry points that are handed only a graph. */
  public static Cypher of(Graph graph) {
    return ((CypherService) (Service<?, ?>) graph.getServiceRegistry().get(NAME, true, Map.of()))
        .cypher;
  }

  @Override
  @SuppressWarnings("rawtypes")
  public CloseableIterator<Map<String, @Nullable Object>> execute(
      ServiceCallContext context, Map given) {
    Parameters parameters = Parameters.of(this, given);
    return cypher.run(
        source(context),
        parameters.required(
            "query", "text, such as [query: 'MATCH (n) RETURN count(n)']", Parameters::text),
        parameters.map("parameters", "a map"));
  }
}
