package io.dorisgraph.internal.language;

import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.value.Texts;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.antlr.v4.runtime.BaseErrorListener;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Recognizer;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.tree.Trees;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinAntlrToJava;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParserException;
import org.apache.tinkerpop.gremlin.language.grammar.TraversalRootVisitor;
import org.apache.tinkerpop.gremlin.language.grammar.VariableResolver;
import org.apache.tinkerpop.gremlin.language.grammar.VariableResolverException;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.jspecify.annotations.Nullable;

/** Turns text into traversals. */
public final class Scripts {
  private Scripts() {}

  /**
   * Evaluates a script. Its value is that of its last statement: as a rule, a traversal not yet
   * run.
   */
  public static @Nullable Object evaluate(String text, GraphTraversalSource g) {
    return evaluate(text, g, Map.of());
  }

  /** Evaluates a script in which variables stand for the given values. */
  public static @Nullable Object evaluate(
      String text, GraphTraversalSource g, Map<String, Object> variables) {
    return evaluate(parse(text), g, variables);
  }

  /** A script that can be evaluated on several graphs, and is parsed only once. */
  public static Function<GraphTraversalSource, @Nullable Object> prepare(String text) {
    GremlinParser.QueryListContext script = parse(text);
    return g -> evaluate(script, g, Map.of());
  }

  private static @Nullable Object evaluate(
      GremlinParser.QueryListContext script,
      GraphTraversalSource g,
      Map<String, Object> variables) {
    GremlinAntlrToJava visitor =
        new GremlinAntlrToJava(g, new VariableResolver.DirectVariableResolver(variables));
    Object last = null;
    for (GremlinParser.QueryContext statement : script.query()) {
      if (last instanceof Traversal<?, ?> earlier && !earlier.asAdmin().isLocked()) {
        earlier.iterate();
      }
      last = visit(() -> visitor.visitQuery(statement));
    }
    return last;
  }

  /** The results that a script's value stands for. A map is one result, as in a traversal. */
  public static Iterator<?> results(@Nullable Object value) {
    if (value == null) {
      return Collections.emptyIterator();
    } else if (value instanceof Iterator<?> iterator) {
      return iterator;
    }
    return value instanceof Collection<?> all ? all.iterator() : List.of(value).iterator();
  }

  /**
   * The one traversal of a script, without running any of it. A final {@code next()} or the like is
   * ignored.
   */
  public static Traversal.Admin<?, ?> traversal(String text, GraphTraversalSource g) {
    GremlinParser.QueryListContext script = parse(text);
    GremlinParser.RootTraversalContext root = script.query(0).rootTraversal();
    if (script.query().size() > 1 || root == null) {
      throw new DorisGraphException(
          ErrorCode.INVALID_ARGUMENT, "give exactly one traversal, such as g.V().count()");
    } else if (!Trees.findAllRuleNodes(root, GremlinParser.RULE_terminatedTraversal).isEmpty()) {
      throw new DorisGraphException(
          ErrorCode.INVALID_ARGUMENT,
          "an argument of the traversal would have to be run first; put its value in its place");
    }
    return ((Traversal<?, ?>)
            visit(
                () ->
                    new TraversalRootVisitor<>(new GremlinAntlrToJava(g)).visitRootTraversal(root)))
        .asAdmin();
  }

  /** Refuses a script that is not Gremlin, with the position of its first mistake. */
  private static GremlinParser.QueryListContext parse(String text) {
    try {
      return parse(text, PredictionMode.SLL);
    } catch (DorisGraphException e) {
      // The fast mode rejects a few valid scripts.
      return parse(text, PredictionMode.LL);
    }
  }

  private static GremlinParser.QueryListContext parse(String text, PredictionMode mode) {
    GremlinLexer lexer = new GremlinLexer(CharStreams.fromString(text));
    GremlinParser parser = new GremlinParser(new CommonTokenStream(lexer));
    parser.getInterpreter().setPredictionMode(mode);
    for (Recognizer<?, ?> recognizer : List.of(lexer, parser)) {
      recognizer.removeErrorListeners();
      recognizer.addErrorListener(new Refusal());
    }
    try {
      return parser.queryList();
    } catch (StackOverflowError e) {
      throw new DorisGraphException(
          ErrorCode.LIMIT_EXCEEDED, "the traversal is too long or too deeply nested; split it");
    }
  }

  private static Object visit(Supplier<Object> visit) {
    try {
      return visit.get();
    } catch (NoSuchElementException e) {
      throw new NoSuchElementException("next() was asked for a result, but the traversal has none");
    } catch (GremlinParserException | VariableResolverException | ClassCastException e) {
      throw new DorisGraphException(ErrorCode.INVALID_ARGUMENT, String.valueOf(e.getMessage()), e);
    }
  }

  private static final class Refusal extends BaseErrorListener {
    @Override
    public void syntaxError(
        Recognizer<?, ?> recognizer,
        @Nullable Object symbol,
        int line,
        int column,
        String message,
        @Nullable RecognitionException cause) {
      String problem = "a stray character, or a string with no closing quote";
      if (symbol instanceof Token token) {
        problem =
            token.getType() == Token.EOF
                ? "the traversal ends too early"
                : Texts.quote(token.getText()) + " is not valid Gremlin here";
      }
      throw new DorisGraphException(
          ErrorCode.INVALID_ARGUMENT,
          "line %d, column %d: %s".formatted(line, column + 1, problem));
    }
  }
}
