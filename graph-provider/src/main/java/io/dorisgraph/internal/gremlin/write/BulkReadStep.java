package io.dorisgraph.internal.gremlin.write;

import io.dorisgraph.access.Role;
import io.dorisgraph.internal.load.Loader;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.structure.Workspace;
import java.io.File;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.step.ReadWriting;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.IoStep;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.util.EmptyTraverser;

/**
 * {@code io(path).read()} as a bulk load: of any format that loads, and all or nothing. TinkerPop's
 * readers hold the graph in the heap, look up each id, and commit in parts.
 */
public final class BulkReadStep<S> extends IoStep<S> {
  private static final long serialVersionUID = 1L;

  private final transient Store store;

  private BulkReadStep(Traversal.Admin<?, ?> traversal, String file, Store store) {
    super(traversal, file);
    this.store = store;
    setMode(ReadWriting.Mode.READING);
  }

  /** Leaves alone a step that asks for a reader or a registry, or for Gryo. */
  public static <S> void replaceIn(Traversal.Admin<S, ?> traversal, Store store) {
    if (traversal.getStartStep() instanceof IoStep<?> step
        && step.getMode() == ReadWriting.Mode.READING
        && step.getParameters().isEmpty()
        && !step.getFile().endsWith(".kryo")) {
      traversal.removeStep(0).addStep(0, new BulkReadStep<>(traversal, step.getFile(), store));
    }
  }

  @Override
  protected Traverser.Admin<S> read(File file) {
    Workspace workspace = Workspace.of(getTraversal().getGraph().orElseThrow());
    workspace.require(Role.WRITER);
    workspace.checkIsPresent();
    // As with TinkerPop's readers, what the transaction has written so far is committed.
    workspace.commit();
    Loader.load(store, workspace.name(), List.of(file.toPath()), Loader.Listener.NONE);
    return EmptyTraverser.instance();
  }
}
