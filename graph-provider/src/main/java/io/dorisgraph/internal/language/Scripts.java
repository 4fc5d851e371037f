package io.dorisgraph.internal.language;

import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.cypher.host.CypherResult;
import io.dorisgraph.internal.gremlin.step.StepKinds;
import io.dorisgraph.internal.structure.SourceStrategies;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.antlr.v4.runtime.tree.Trees;
import org.apache.tinkerpop.gremlin.language.grammar.GraphTraversalSourceVisitor;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinAntlrToJava;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParserException;
import org.apache.tinkerpop.gremlin.language.grammar.TraversalRootVisitor;
import org.apache.tinkerpop.gremlin.language.grammar.TraversalTerminalMethodVisitor;
import org.apache.tinkerpop.gremlin.language.grammar.VariableResolver;
import org.apache.tinkerpop.gremlin.language.grammar.VariableResolverException;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.step.Configuring;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;
import org.jspecify.annotations.Nullable;

/** Turns text into traversals. */
public final class Scripts {
  private Scripts() {}

  /**
   * Evaluates a script. Its value is that of its last statement: as a rule, a traversal not yet
   * run.
   */
  public static @Nullable Object evaluate(String text, GraphTraversalSource g) {
    return prepare(text).apply(g);
  }

  /** A script that can be evaluated on several graphs, and is parsed only once. */
  public static Function<GraphTraversalSource, @Nullable Object> prepare(String text) {
    return prepare(text, Map.of(), Integer.MAX_VALUE);
  }

  /** The same for one in which variables stand for values, and brackets nest only so deep. */
  public static Function<GraphTraversalSource, @Nullable Object> prepare(
      String text, Map<String, Object> variables, int maxNesting) {
    return prepare(text, variables, maxNesting, StatementListener.NONE);
  }

  public static Function<GraphTraversalSource, @Nullable Object> prepare(
      String text, Map<String, Object> variables, int maxNesting, StatementListener listener) {
    GremlinParser.QueryListContext script = ScriptParser.parse(text, variables, maxNesting);
    return g -> evaluate(script, g, variables, listener);
  }

  public static int countStatements(String text, Map<String, Object> variables, int maxNesting) {
    return ScriptParser.parse(text, variables, maxNesting).query().size();
  }

  private static @Nullable Object evaluate(
      GremlinParser.QueryListContext script,
      GraphTraversalSource g,
      Map<String, Object> variables,
      StatementListener listener) {
    GremlinAntlrToJava visitor = visitor(g, variables);
    Object last = null;
    for (GremlinParser.QueryContext statement : script.query()) {
      if (last instanceof Traversal<?, ?> earlier && !earlier.asAdmin().isLocked()) {
        earlier.iterate();
      }
      checkBeginning(statement, visitor);
      last = visit(() -> evaluate(statement, visitor, listener));
    }
    return last;
  }

  private static Object evaluate(
      GremlinParser.QueryContext statement,
      GremlinAntlrToJava visitor,
      StatementListener listener) {
    if (statement.rootTraversal() == null) {
      listener.before(null);
      return visitor.visitQuery(statement);
    }
    Traversal<?, ?> traversal =
        new TraversalRootVisitor<>(visitor).visitRootTraversal(statement.rootTraversal());
    listener.before(traversal.asAdmin());
    return statement.traversalTerminalMethod() == null
        ? traversal
        : new TraversalTerminalMethodVisitor(traversal)
            .visitTraversalTerminalMethod(statement.traversalTerminalMethod());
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
    return traversal(text, Map.of(), Integer.MAX_VALUE, g);
  }

  /** The same for one in which variables stand for values, and brackets nest only so deep. */
  public static Traversal.Admin<?, ?> traversal(
      String text, Map<String, Object> variables, int maxNesting, GraphTraversalSource g) {
    GremlinParser.QueryListContext script = ScriptParser.parse(text, variables, maxNesting);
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
            visit(() -> new TraversalRootVisitor<>(visitor(g, variables)).visitRootTraversal(root)))
        .asAdmin();
  }

  /**
   * Whether results after the first may write. A service that starts a traversal is done by then.
   */
  public static boolean mayWrite(Iterator<?> results) {
    if (results instanceof CypherResult rows) {
      return rows.mayStillWrite();
    }
    return results instanceof Traversal.Admin<?, ?> traversal
        && TraversalHelper.anyStepRecursively(
            step ->
                StepKinds.writes(step)
                    || (StepKinds.callsService(step) && step != traversal.getStartStep()),
            traversal);
  }

  public static DorisGraphException tooDeep(int maxNesting) {
    return new DorisGraphException(
        ErrorCode.LIMIT_EXCEEDED,
        "the request nests more than " + maxNesting + " deep; flatten it, or raise maxNesting");
  }

  /**
   * A script has no variable to keep such a source in, so its next statement would lose the world.
   */
  private static void checkBeginning(
      GremlinParser.QueryContext statement, GremlinAntlrToJava visitor) {
    if (statement.transactionPart() != null
        && statement.transactionPart().K_BEGIN() != null
        && visit(
                () ->
                    new GraphTraversalSourceVisitor(visitor)
                        .visitTraversalSource(statement.traversalSource()))
            instanceof GraphTraversalSource source
        && source.getStrategies() instanceof SourceStrategies strategies
        && strategies.namesWorld()) {
      throw new DorisGraphException(
          ErrorCode.INVALID_ARGUMENT,
          "in a script, begin() does not keep 'world' or 'asOf'; give the option to each traversal, or connect to the world as the traversal source g@NAME");
    }
  }

  private static GremlinAntlrToJava visitor(GraphTraversalSource g, Map<String, Object> variables) {
    return new GremlinAntlrToJava(
        GraphTraversalSourceVisitor.TRAVERSAL_ROOT,
        g.getGraph(),
        InterruptibleTraversal::start,
        g,
        new VariableResolver.DirectVariableResolver(variables)) {};
  }

  private static Object visit(Supplier<Object> visit) {
    try {
      return visit.get();
    } catch (NoSuchElementException e) {
      throw new NoSuchElementException("next() was asked for a result, but the traversal has none");
    } catch (ClassCastException e) {
      if (String.valueOf(e.getMessage()).contains(Configuring.class.getName())) {
        throw new DorisGraphException(
            ErrorCode.INVALID_ARGUMENT,
            "with() follows a step that has no options; an option of the whole traversal goes before its first step, as in g.with('world', name).V()",
            e);
      }
      throw StepFailures.wrongType(e);
    } catch (GremlinParserException | VariableResolverException e) {
      throw new DorisGraphException(ErrorCode.INVALID_ARGUMENT, String.valueOf(e.getMessage()), e);
    }
  }
}
