package io.dorisgraph.internal.mcp;

import com.google.common.collect.ImmutableSet;
import io.dorisgraph.DorisGraph;
import io.dorisgraph.DorisServices;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.language.QueryLanguage;
import io.dorisgraph.internal.language.Scripts;
import io.dorisgraph.internal.language.StatementListener;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;
import org.jspecify.annotations.Nullable;

/** A script that a model has written. It reaches no file, and reads no more than can be shown. */
record ModelQuery(String text, Map<String, Object> bindings, int limit, boolean allowWrites) {
  private static final int MAX_NESTING = 100;
  private static final Pattern PROCEDURE_CALL = Pattern.compile("(?is)\\bCALL\\b.*dorisgraph");

  /** The first would reach this machine's files, and the second could lift the ban on writes. */
  private static final ImmutableSet<Integer> REFUSED =
      ImmutableSet.of(GremlinLexer.K_IO, GremlinLexer.K_WITHOUTSTRATEGIES);

  /** No step may follow the first, and the second must see every result. */
  private static final ImmutableSet<Integer> UNBOUNDED =
      ImmutableSet.of(GremlinLexer.K_PROFILE, GremlinLexer.K_TOSET);

  String run(GraphTraversalSource g) {
    if (QueryLanguage.of(text) == QueryLanguage.CYPHER) {
      GraphTraversal<?, ?> rows = DorisServices.cypher(text, bindings).on(g);
      // Its clauses have written before its first row, but a procedure may write for each.
      boolean mayWrite = allowWrites && PROCEDURE_CALL.matcher(text).find();
      return show(mayWrite ? rows : rows.limit(limit + 1L), mayWrite);
    }

    List<Token> methods = methods();
    for (Token method : methods) {
      if (REFUSED.contains(method.getType())) {
        throw new DorisGraphException(
            ErrorCode.FORBIDDEN, method.getText() + "() cannot be used here");
      }
    }
    boolean isRemote = !(g.getGraph() instanceof DorisGraph);
    if (allowWrites && isRemote && Scripts.countStatements(text, bindings, MAX_NESTING) > 1) {
      throw new DorisGraphException(
          ErrorCode.INVALID_ARGUMENT,
          "a server would commit each of these traversals separately; join them into one, or make a call for each");
    }
    boolean isBounded = methods.stream().noneMatch(method -> UNBOUNDED.contains(method.getType()));
    Iterator<?> results =
        Scripts.results(
            Scripts.prepare(
                    text, bindings, MAX_NESTING, isBounded ? this::bound : StatementListener.NONE)
                .apply(g));
    // A remote traversal no longer shows its steps once it has begun.
    return show(results, allowWrites && Scripts.mayWrite(results));
  }

  private String show(Iterator<?> results, boolean mayWrite) {
    try {
      String shown = ResultText.of(results, limit);
      // Cutting the results must not cut the writes, nor hide that their commit fails.
      if (mayWrite) {
        results.forEachRemaining(unshown -> {});
      }
      return shown;
    } finally {
      CloseableIterator.closeIterator(results);
    }
  }

  /** One result more than is shown tells whether there are more. */
  private void bound(Traversal.@Nullable Admin<?, ?> statement) {
    if (statement instanceof GraphTraversal<?, ?> traversal
        && !(allowWrites && Scripts.mayWrite(statement))) {
      traversal.limit(limit + 1L);
    }
  }

  /** The words that a bracket follows. */
  private List<Token> methods() {
    GremlinLexer lexer = new GremlinLexer(CharStreams.fromString(text));
    // The parser reports any mistake.
    lexer.removeErrorListeners();
    List<? extends Token> tokens = lexer.getAllTokens();
    return IntStream.range(1, tokens.size())
        .filter(i -> tokens.get(i).getType() == GremlinLexer.LPAREN)
        .<Token>mapToObj(i -> tokens.get(i - 1))
        .toList();
  }
}
