package io.dorisgraph.internal.gremlin;

import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.gremlin.step.DeferredSideEffect;
import io.dorisgraph.internal.gremlin.step.StepKinds;
import io.dorisgraph.internal.gremlin.step.Steps;
import io.dorisgraph.internal.gremlin.translate.SideEffectSteps;
import io.dorisgraph.internal.layout.EngineFeature;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.store.transaction.Buffer;
import io.dorisgraph.internal.structure.Workspace;
import io.dorisgraph.internal.value.Texts;
import io.dorisgraph.internal.worlds.AsOf;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;

/**
 * Answers {@code getSideEffects()} for steps that ran as SQL, with a statement of its own that
 * reads the graph as they saw it. Few callers ask, so the others pay nothing.
 */
final class SideEffectQuery {
  private final Traversal.Admin<?, ?> root;
  private final List<Step<?, ?>> steps;
  private final Fragment fragment;
  private final Buffer buffer;
  private final long writes;
  private final long commit;

  private SideEffectQuery(
      Traversal.Admin<?, ?> root, List<Step<?, ?>> steps, Fragment fragment, long commit) {
    this.root = root;
    this.steps = steps;
    this.fragment = fragment;
    this.buffer = fragment.workspace().buffer();
    this.writes = buffer.writes();
    this.commit = commit;
  }

  /** Is called once the statement of the steps has begun, with the last commit before that. */
  static void defer(
      Traversal.Admin<?, ?> root, List<Step<?, ?>> steps, Fragment fragment, long commit) {
    if (root.getSideEffects().isEmpty()) {
      return;
    }
    SideEffectQuery query = new SideEffectQuery(root, steps, fragment, commit);
    for (Step<?, ?> step : Steps.all(steps)) {
      StepKinds.filledKey(step)
          .ifPresent(
              key -> DeferredSideEffect.put(root.getSideEffects(), key, () -> query.value(key)));
    }
  }

  private Object value(String key) {
    Workspace workspace = fragment.workspace();
    Store store = fragment.backend().store();
    boolean isSameTransaction = workspace.transaction().isOpen() && workspace.buffer() == buffer;
    // Only an embedded database with no other writers tells which commit a statement has seen.
    boolean knowsCommit =
        !store.has(EngineFeature.MULTI_PROCESS) && store.writers().logsEveryWrite();
    if (writes == 0 && (knowsCommit || workspace.at().isPast())) {
      return workspace.asCommitted(
          now ->
              read(
                  key,
                  !now.at().isPast() && store.hasMoved(now.name(), commit)
                      ? now.asOf(new AsOf.Commit(commit))
                      : now));
    } else if (isSameTransaction && buffer.writes() == writes) {
      return read(key, workspace);
    } else if (writes == 0 && !store.hasMoved(workspace.name(), commit)) {
      return workspace.asCommitted(now -> read(key, now));
    }
    throw new DorisGraphException(
        ErrorCode.INVALID_ARGUMENT,
        "the side effect %s was not stored, and the graph has changed since its traversal ran; read it before the transaction writes again or ends, or return it with cap()"
            .formatted(Texts.quote(key)));
  }

  private Object read(String key, Workspace workspace) {
    List<Step<?, ?>> capped = SideEffectSteps.endingWithCap(root, steps, key);
    Traversal.Admin<Object, Object> query =
        Rerun.of(root, capped, fragment.backend(), workspace, fragment.options());
    return query.toList().get(0);
  }
}
