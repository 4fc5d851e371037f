package io.dorisgraph.internal.process;

import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.process.compile.DeferredSideEffect;
import io.dorisgraph.internal.process.compile.Steps;
import io.dorisgraph.internal.store.Buffer;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.structure.Workspace;
import io.dorisgraph.internal.value.Texts;
import io.dorisgraph.internal.worlds.AsOf;
import java.util.ArrayList;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.SideEffectCapable;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.SideEffectCapStep;

/**
 * Answers {@code getSideEffects()} for steps that ran as SQL, with a statement of its own that
 * reads the graph as they saw it. Few callers ask, so the others pay nothing.
 */
final class SideEffectQuery {
  private final Traversal.Admin<?, ?> root;
  private final List<Step<?, ?>> steps;
  private final Run run;
  private final Buffer buffer;
  private final long writes;
  private final long commit;

  private SideEffectQuery(
      Traversal.Admin<?, ?> root, List<Step<?, ?>> steps, Run run, long commit) {
    this.root = root;
    this.steps = steps;
    this.run = run;
    this.buffer = run.workspace().buffer();
    this.writes = buffer.writes();
    this.commit = commit;
  }

  /** Is called once the statement of the steps has begun, with the last commit before that. */
  static void defer(Traversal.Admin<?, ?> root, List<Step<?, ?>> steps, Run run, long commit) {
    if (root.getSideEffects().isEmpty()) {
      return;
    }
    SideEffectQuery query = new SideEffectQuery(root, steps, run, commit);
    for (Step<?, ?> step : Steps.all(steps)) {
      if (step instanceof SideEffectCapable<?, ?> writer) {
        String key = writer.getSideEffectKey();
        DeferredSideEffect.put(root.getSideEffects(), key, () -> query.value(key));
      }
    }
  }

  private Object value(String key) {
    Workspace workspace = run.workspace();
    Store store = workspace.store();
    boolean isSameTransaction = workspace.transaction().isOpen() && workspace.buffer() == buffer;
    // Only an embedded database with no other writers tells which commit a statement has seen.
    boolean knowsCommit = !store.isRemote() && !store.hasOtherWriters();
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
    List<Step<?, ?>> capped = new ArrayList<>(steps.subList(0, end(key)));
    capped.add(new SideEffectCapStep<>(root, key));
    Traversal.Admin<Object, Object> query = Rerun.of(root, capped, workspace, run.options());
    return query.toList().get(0);
  }

  /**
   * The first cap() after the last step that adds to it: a group's values are reduced only once.
   */
  private int end(String key) {
    int end = steps.size();
    for (int index = end - 1; index >= 0; index--) {
      Step<?, ?> step = steps.get(index);
      if (step instanceof SideEffectCapStep<?, ?> cap && cap.getSideEffectKeys().contains(key)) {
        end = index;
      } else if (Steps.anyWithin(
          step,
          each ->
              each instanceof SideEffectCapable<?, ?> writer
                  && writer.getSideEffectKey().equals(key))) {
        break;
      }
    }
    return end;
  }
}
