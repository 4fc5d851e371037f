package io.dorisgraph.internal.server.request;

import io.dorisgraph.DorisServices;
import io.dorisgraph.internal.gremlin.Explanation;
import io.dorisgraph.internal.language.QueryLanguage;
import io.dorisgraph.internal.language.Scripts;
import io.dorisgraph.internal.language.StatementListener;
import io.dorisgraph.internal.services.CypherService;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import java.util.Iterator;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;

/** A request's script, with the values of its variables. */
public record Script(
    String text, QueryLanguage language, Map<String, Object> bindings, int maxNesting) {
  /** The results of its last statement, which as a rule has not run yet. */
  public Iterator<?> results(GraphTraversalSource g) {
    return results(g, StatementListener.NONE);
  }

  public Iterator<?> results(GraphTraversalSource g, StatementListener listener) {
    if (language == QueryLanguage.CYPHER) {
      return CypherService.of(g.getGraph()).run(g, text, bindings);
    }
    Object value = Scripts.prepare(text, bindings, maxNesting, listener).apply(g);
    // That is the value of g.tx().begin().
    return Scripts.results(value instanceof TraversalSource ? null : value);
  }

  /** How its one traversal or query would run. */
  Explanation explain(GraphTraversalSource g, GraphDialect dialect) {
    return language == QueryLanguage.CYPHER
        ? CypherService.of(g.getGraph()).explain(g, text, bindings, dialect)
        : Explanation.of(traversal(g), dialect);
  }

  /** Its one traversal, or one that runs its query. Nothing of it has run. */
  Traversal.Admin<?, ?> traversal(GraphTraversalSource g) {
    if (language == QueryLanguage.CYPHER) {
      return DorisServices.cypher(text, bindings).on(g).asAdmin();
    }
    return Scripts.traversal(text, bindings, maxNesting, g);
  }
}
