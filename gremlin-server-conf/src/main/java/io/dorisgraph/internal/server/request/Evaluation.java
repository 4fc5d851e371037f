package io.dorisgraph.internal.server.request;

import com.google.common.primitives.Ints;
import io.dorisgraph.internal.cancel.Interrupts;
import io.dorisgraph.internal.language.Scripts;
import io.dorisgraph.internal.options.StepOptions;
import io.dorisgraph.internal.server.drivers.ClientVersion;
import io.dorisgraph.internal.server.drivers.OldSteps;
import io.dorisgraph.internal.server.settings.ServerSettings;
import io.dorisgraph.internal.structure.WithheldKeys;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import org.apache.tinkerpop.gremlin.jsr223.JavaTranslator;
import org.apache.tinkerpop.gremlin.process.remote.traversal.DefaultRemoteTraverser;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.verification.ReadOnlyStrategy;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.util.reference.ReferenceFactory;
import org.apache.tinkerpop.gremlin.util.Tokens;
import org.jspecify.annotations.Nullable;

/** Turns a request into its results, and hands them over in batches. */
final class Evaluation {
  private static final int MAX_BATCH = 10_000;

  private final Request request;
  private final ServerSettings settings;
  private final LongConsumer onTimeout;
  private int batchSize;
  private boolean withProperties = true;

  /** Takes whom to tell of a time limit that the request sets. */
  Evaluation(Request request, ServerSettings settings, LongConsumer onTimeout) {
    this.request = request;
    this.settings = settings;
    this.onTimeout = onTimeout;
    this.batchSize = settings.resultIterationBatchSize;
  }

  /** Takes the server's options from among a message's arguments or a traversal's options. */
  void takeOptions(Map<String, Object> options) {
    Request.argument(options, Tokens.ARGS_EVAL_TIMEOUT, Number.class)
        .ifPresent(millis -> onTimeout.accept(millis.longValue()));
    Request.argument(options, Tokens.ARGS_BATCH_SIZE, Number.class)
        .ifPresent(size -> batchSize = Ints.constrainToRange(size.intValue(), 1, MAX_BATCH));
    Request.argument(options, Tokens.ARGS_MATERIALIZE_PROPERTIES, String.class)
        .ifPresent(which -> withProperties = !which.equals(Tokens.MATERIALIZE_PROPERTIES_TOKENS));
  }

  /**
   * Hands over every batch but the last, which it gives, unless the reply takes them all in its own
   * way.
   */
  List<?> run(Graph graph, Predicate<Iterator<?>> takesAll, Consumer<List<?>> earlier) {
    GraphTraversalSource g = new ServedTraversalSource(graph, this::takeOptions);
    Iterator<?> results =
        results(
            Request.argument(request.options(), Request.READ_ONLY, Boolean.class).orElse(false)
                ? g.withStrategies(ReadOnlyStrategy.instance())
                : g);
    if (withProperties && takesAll.test(results)) {
      return List.of();
    }
    List<@Nullable Object> batch = new ArrayList<>();
    while (results.hasNext()) {
      Interrupts.check();
      if (batch.size() == batchSize) {
        earlier.accept(batch);
        batch = new ArrayList<>();
      }
      batch.add(next(results));
    }
    return batch;
  }

  private Iterator<?> results(GraphTraversalSource g) {
    if (request.ending() != Request.Ending.NONE) {
      return Collections.emptyIterator();
    } else if (request.gremlin() instanceof Bytecode bytecode) {
      BytecodeGuard.inspect(bytecode, settings.maxNesting);
      // Many steps take no option at all, and would fail the translation with a bare cast.
      StepOptions.refuseIn(bytecode);
      return Scripts.results(
          JavaTranslator.of(g)
              .translate(
                  request.generation() == ClientVersion.OLD
                      ? OldSteps.upgrade(bytecode)
                      : bytecode));
    }
    BytecodeGuard.inspect(request.bindings(), settings.maxNesting);
    Script script =
        new Script(
            request.gremlin().toString(),
            request.language(),
            request.bindings(),
            settings.maxNesting);
    Report report = request.report();
    return report == null ? script.results(g) : Scripts.results(report.on(script, g));
  }

  /** A driver that speaks bytecode expects traversers, even where it has sent a script. */
  private @Nullable Object next(Iterator<?> results) {
    if (!request.wantsTraversers()) {
      return shown(results.next());
    } else if (results instanceof Traversal.Admin<?, ?> traversal) {
      Traverser<?> traverser = traversal.nextTraverser();
      return new DefaultRemoteTraverser<>(shown(traverser.get()), traverser.bulk());
    }
    return new DefaultRemoteTraverser<>(shown(results.next()), 1);
  }

  private @Nullable Object shown(@Nullable Object result) {
    return withProperties || result == null
        ? WithheldKeys.strip(result)
        : ReferenceFactory.detach(result);
  }
}
