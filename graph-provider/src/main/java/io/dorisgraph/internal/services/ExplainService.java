package io.dorisgraph.internal.services;

import com.google.common.collect.ImmutableMap;
import io.dorisgraph.internal.gremlin.Explanation;
import io.dorisgraph.internal.language.QueryLanguage;
import io.dorisgraph.internal.language.Scripts;
import io.dorisgraph.internal.sql.dialect.DorisDialect;
import io.dorisgraph.internal.sql.dialect.DuckDbDialect;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.service.Service;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.jspecify.annotations.Nullable;

/** {@code g.call('dorisgraph.explain', [query: 'g.V().count()'])}: how a traversal would run. */
final class ExplainService extends StatelessService<Object, Map<String, Object>> {

  private final GraphDialect engineDialect;

  ExplainService(GraphDialect engineDialect) {
    super(
        "dorisgraph.explain",
        Service.Type.Start,
        ImmutableMap.of(
            "query",
            "The traversal or the Cypher query, as text. It is not run.",
            "language",
            "'gremlin' or 'cypher'; by default, what its first word shows.",
            "parameters",
            "For Cypher, a map of the values for its $names.",
            "dialect",
            "'doris' or 'duckdb'; by default, that of the graph's engine."));
    this.engineDialect = engineDialect;
  }

  @Override
  @SuppressWarnings("rawtypes")
  public CloseableIterator<Map<String, Object>> execute(ServiceCallContext context, Map given) {
    Parameters parameters = Parameters.of(this, given);
    String query =
        parameters.required("query", "text, such as [query: 'g.V().count()']", Parameters::text);
    GraphTraversalSource g = source(context);
    GraphDialect dialect =
        parameters
            .optional("dialect", "'doris' or 'duckdb'", ExplainService::dialect)
            .orElse(engineDialect);
    Explanation explanation =
        parameters.choice("language", QueryLanguage.class).orElse(QueryLanguage.of(query))
                == QueryLanguage.CYPHER
            ? CypherService.of(g.getGraph())
                .explain(g, query, parameters.map("parameters", "a map"), dialect)
            : Explanation.of(Scripts.traversal(query, g), dialect);
    Map<String, Object> answer = new LinkedHashMap<>();
    answer.put("executor", explanation.choice().executor());
    answer.put("because", explanation.choice().detail());
    answer.put("sql", explanation.sql());
    answer.put("plan", explanation.plans());
    if (!explanation.loops().isEmpty()) {
      answer.put("loops", explanation.loops());
    }
    answer.put(
        "fallbacks",
        explanation.fallbacks().stream()
            .map(
                fallback ->
                    new LinkedHashMap<>(
                        ImmutableMap.of("step", fallback.step(), "reason", fallback.reason())))
            .toList());
    answer.put("views", explanation.views());
    if (!explanation.indexes().isEmpty()) {
      answer.put("indexes", explanation.indexes());
    }
    if (!explanation.passedOver().isEmpty()) {
      answer.put(
          "passedOver",
          explanation.passedOver().entrySet().stream()
              .map(
                  view ->
                      new LinkedHashMap<>(
                          ImmutableMap.of("view", view.getKey(), "reason", view.getValue())))
              .toList());
    }
    return CloseableIterator.of(IteratorUtils.of(answer));
  }

  private static @Nullable GraphDialect dialect(Object name) {
    return Stream.of(new DorisDialect(), new DuckDbDialect())
        .filter(dialect -> dialect.dialectName().equalsIgnoreCase(name.toString()))
        .findFirst()
        .orElse(null);
  }
}
