package io.dorisgraph.internal.executor.runtime;

import org.jspecify.annotations.Nullable;

/** Passes rows on, but not their end. So several plans, or several runs of one, can feed a sink. */
public final class Gate extends Sink {
  private final Sink next;
  private boolean isOpen = true;

  public Gate(Sink next) {
    this.next = next;
  }

  /** Whether the sink has wanted every row since {@link #reopen}. */
  public boolean isOpen() {
    return isOpen;
  }

  public void reopen() {
    isOpen = true;
  }

  @Override
  public boolean object(@Nullable Object object, Trail trail, long bulk) {
    return note(isOpen && next.object(object, trail, bulk));
  }

  @Override
  public boolean vertex(int vertex, Trail trail, long bulk) {
    return note(isOpen && next.vertex(vertex, trail, bulk));
  }

  @Override
  public boolean vertices(int[] vertices, int from, int to, Trail trail, long bulk) {
    return note(isOpen && next.vertices(vertices, from, to, trail, bulk));
  }

  @Override
  public boolean frontier(int[] vertices, int from, int to, Trail trail, long[] bulks) {
    return note(isOpen && next.frontier(vertices, from, to, trail, bulks));
  }

  @Override
  public void end() {}

  private boolean note(boolean wantsMore) {
    isOpen = wantsMore;
    return wantsMore;
  }
}
