package io.dorisgraph.internal.gremlin.view;

import com.google.common.collect.Iterables;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.gremlin.step.Steps;
import io.dorisgraph.internal.gremlin.translate.Translator;
import io.dorisgraph.internal.language.Scripts;
import io.dorisgraph.internal.plan.GraphQuery;
import io.dorisgraph.internal.plan.HopChain;
import io.dorisgraph.internal.plan.Node;
import io.dorisgraph.internal.plan.PathPattern;
import io.dorisgraph.internal.plan.rule.Optimizer;
import io.dorisgraph.internal.structure.WorldGraph;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategies;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.util.empty.EmptyGraph;

/** Reads the path of a view from the text that a user gives. */
public final class PathParser {
  private static final int MAX_HOPS = 16;
  private static final int MAX_LENGTH = 10_000;
  private static final Pattern START =
      Pattern.compile("^\\s*(g\\s*\\.\\s*V\\(\\s*\\)|__)?\\s*\\.?");

  private PathParser() {}

  /** Refuses all but hops and plain filters, naming the first step that is neither. */
  public static PathPattern parse(String path) {
    if (path.length() > MAX_LENGTH) {
      throw new DorisGraphException(
          ErrorCode.LIMIT_EXCEEDED, "a view's path has at most " + MAX_LENGTH + " characters");
    }
    String text = START.matcher(path).replaceFirst("");
    if (text.isBlank()) {
      throw refusal("it has no hop");
    }
    Bytecode written = read(text).getBytecode();
    Traversal.Admin<?, ?> traversal = optimized("g.V()." + text);
    List<Step<?, ?>> steps = Steps.of(traversal);
    GraphQuery query = plan(traversal);
    HopChain chain = HopChain.at(query.plan().nodes(), 1, query.arguments());
    int hops = chain.pattern().hops().size();
    if (chain.end() < query.plan().nodes().size()
        || steps.stream().anyMatch(step -> !step.getLabels().isEmpty())) {
      throw refusal(
          "it has the step "
              + foreignStep(written)
                  .orElseGet(() -> misfit(traversal, query, chain.end()).toString()));
    } else if (hops == 0 || hops > MAX_HOPS) {
      throw refusal("it has " + (hops == 0 ? "no hop" : "more than " + MAX_HOPS + " hops"));
    }
    return chain.pattern();
  }

  /** The plan of a traversal that reads no path, as that of a request would be. */
  public static GraphQuery plan(String traversal) {
    return plan(optimized(traversal));
  }

  private static GraphQuery plan(Traversal.Admin<?, ?> traversal) {
    return Optimizer.simplify(Translator.translate(traversal, Steps.of(traversal)), false);
  }

  private static Traversal.Admin<?, ?> optimized(String text) {
    Traversal.Admin<?, ?> traversal = Scripts.traversal(text, source());
    traversal.applyStrategies();
    return traversal;
  }

  private static Traversal.Admin<?, ?> read(String text) {
    try {
      // On a line of its own, so that a mistake's column is the user's.
      return Scripts.traversal("g.V().\n" + text, source());
    } catch (DorisGraphException e) {
      throw refusal(String.valueOf(e.getMessage()).replaceFirst("^\\w+: (line 2, )?", ""));
    }
  }

  private static GraphTraversalSource source() {
    return new GraphTraversalSource(
        EmptyGraph.instance(), TraversalStrategies.GlobalCache.getStrategies(WorldGraph.class));
  }

  /** The first step that no path can have, by the name that the user gave it. */
  private static Optional<String> foreignStep(Bytecode written) {
    return written.getStepInstructions().stream()
        .skip(1)
        .map(Bytecode.Instruction::getOperator)
        .filter(name -> !name.matches("(out|in|both)[EV]?|otherV|has(Label|Id|Not)?|repeat|times"))
        .findFirst()
        .map(name -> name + "()");
  }

  /** The step whose arguments are wrong, or else the one at which the chain of hops ends. */
  private static Step<?, ?> misfit(
      Traversal.Admin<?, ?> traversal, GraphQuery simplified, int end) {
    GraphQuery written = Translator.translate(traversal, Steps.of(traversal));
    List<Node> nodes = written.plan().nodes();
    int unfit =
        Iterables.indexOf(
            nodes,
            node ->
                node instanceof Node.Opaque
                    || (node instanceof Node.Filter
                        && !HopChain.staysAtElement(node, written.arguments())));
    if (unfit >= 0) {
      return Steps.of(traversal).get(written.positions().get(unfit));
    }
    // A hop to edges is not to blame if it goes on to the wrong one of their vertices.
    List<Node> left = simplified.plan().nodes();
    int wrongEnd = Iterables.indexOf(left, Node.Endpoint.class::isInstance);
    return Steps.of(traversal)
        .get(simplified.positions().get(wrongEnd >= 0 ? wrongEnd : Math.min(end, left.size() - 1)));
  }

  private static DorisGraphException refusal(String problem) {
    return new DorisGraphException(
        ErrorCode.INVALID_ARGUMENT,
        "the path cannot be a view: "
            + problem
            + "; give hops from vertex to vertex with has() filters, such as out('supplies').has('active', true).out('partOf')");
  }
}
