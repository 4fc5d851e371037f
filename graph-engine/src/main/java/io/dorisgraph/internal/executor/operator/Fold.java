package io.dorisgraph.internal.executor.operator;

import io.dorisgraph.internal.executor.runtime.Execution;
import io.dorisgraph.internal.executor.runtime.Pipe;
import io.dorisgraph.internal.executor.runtime.Sink;
import io.dorisgraph.internal.executor.runtime.Trail;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects rows into a list. */
public final class Fold extends Pipe {
  private static final int MEMBER_BYTES = 48;

  private final Execution execution;
  private List<@Nullable Object> members = new ArrayList<>();

  public Fold(Execution execution, Sink next) {
    super(next);
    this.execution = execution;
  }

  @Override
  public boolean object(@Nullable Object object, Trail trail, long bulk) {
    execution.allocate(Math.multiplyExact(bulk, MEMBER_BYTES));
    for (long i = 0; i < bulk; i++) {
      members.add(object);
    }
    return true;
  }

  @Override
  public void end() {
    List<@Nullable Object> all = members;
    members = new ArrayList<>();
    next.object(all, Trail.EMPTY, 1);
    next.end();
  }
}
