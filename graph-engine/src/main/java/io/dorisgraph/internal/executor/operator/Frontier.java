package io.dorisgraph.internal.executor.operator;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.internal.executor.runtime.Execution;
import io.dorisgraph.internal.executor.runtime.RowBuffer;
import io.dorisgraph.internal.executor.runtime.Sink;
import io.dorisgraph.internal.executor.runtime.Trail;
import io.dorisgraph.internal.executor.runtime.VertexRef;
import org.jspecify.annotations.Nullable;

/**
 * Merges the rows that are at the same vertex and have the same trail, and sums their bulks. So the
 * work after it follows the number of vertices, and not that of paths. The first rows of a trail
 * pass straight through, since a small query would not repay an array for all vertices.
 */
public final class Frontier extends Mergeable {
  private static final int MIN_ROWS = 256;

  /** An array for all vertices is made once there has been a row for every so many. */
  private static final int VERTICES_PER_ROW = 256;

  /** With a vertex in so many, sweeping the array beats jumping about in the lists later. */
  private static final int VERTICES_PER_MEMBER = 16;

  private final Execution execution;

  /** Whether it holds back every row, as a copy must that has no sink of its own. */
  private final boolean holdsAll;

  private final RowBuffer others;
  private Trail current = Trail.EMPTY;
  private long passed;
  private long[] bulks = {};
  private int[] members = {};
  private int size;

  /** Whether the members are no longer listed, since they will be found by a sweep. */
  private boolean isDense;

  public Frontier(Execution execution, Sink next, boolean holdsAll) {
    super(next);
    this.execution = execution;
    this.holdsAll = holdsAll;
    this.others = new RowBuffer(execution);
  }

  @Override
  public boolean object(@Nullable Object object, Trail trail, long bulk) {
    if (object instanceof VertexRef vertex) {
      return vertex(vertex.number(), trail, bulk);
    }
    return (holdsAll ? others : next).object(object, trail, bulk);
  }

  @Override
  public boolean vertex(int vertex, Trail trail, long bulk) {
    if (!switchTo(trail)) {
      return false;
    }
    if (passes(1)) {
      return next.vertex(vertex, trail, bulk);
    }
    add(vertex, bulk);
    return true;
  }

  @Override
  public boolean vertices(int[] vertices, int from, int to, Trail trail, long bulk) {
    if (!switchTo(trail)) {
      return false;
    }
    if (passes(to - from)) {
      return next.vertices(vertices, from, to, trail, bulk);
    }
    if (isDense) {
      long[] all = bulks;
      for (int i = from; i < to; i++) {
        all[vertices[i]] = Math.addExact(all[vertices[i]], bulk);
      }
      return true;
    }
    for (int i = from; i < to; i++) {
      add(vertices[i], bulk);
    }
    isDense = (long) size * VERTICES_PER_MEMBER > bulks.length;
    return true;
  }

  @Override
  public boolean frontier(int[] vertices, int from, int to, Trail trail, long[] given) {
    if (from == to || !switchTo(trail)) {
      return from == to;
    }
    if (passes(to - from)) {
      return next.frontier(vertices, from, to, trail, given);
    }
    for (int i = from; i < to; i++) {
      add(vertices[i], given[vertices[i]]);
    }
    return true;
  }

  @Override
  public void end() {
    flush();
    next.end();
  }

  @Override
  void absorb(Mergeable copy) {
    Frontier other = (Frontier) copy;
    other.listMembers();
    frontier(other.members, 0, other.size, other.current, other.bulks);
    RowBuffer.send(other.others.take(), next);
  }

  private boolean switchTo(Trail trail) {
    if (trail == current) {
      return true;
    }
    boolean wantsMore = flush();
    current = trail;
    return wantsMore;
  }

  private boolean passes(int rows) {
    if (size > 0) {
      return false;
    }
    passed += rows;
    int end = execution.vertices().end();
    if (!holdsAll
        && passed < (bulks.length == 0 ? Math.max(MIN_ROWS, end / VERTICES_PER_ROW) : MIN_ROWS)) {
      return true;
    }
    if (bulks.length == 0) {
      execution.allocate((long) (Long.BYTES + Integer.BYTES) * end);
      bulks = new long[end];
      members = new int[end + 1];
    }
    return false;
  }

  private void add(int vertex, long bulk) {
    long before = bulks[vertex];
    bulks[vertex] = Math.addExact(before, bulk);
    // Counts the vertex if its bulk was 0, without a branch that the processor could not foresee.
    members[size] = vertex;
    size += (int) ((before - 1) >>> (Long.SIZE - 1));
  }

  private void listMembers() {
    if (isDense) {
      int count = 0;
      for (int vertex = 0; vertex < bulks.length; vertex++) {
        members[count] = vertex;
        count += (int) (-bulks[vertex] >>> (Long.SIZE - 1));
      }
      size = count;
      isDense = false;
    }
  }

  @CanIgnoreReturnValue
  private boolean flush() {
    passed = 0;
    if (size == 0) {
      return true;
    }
    listMembers();
    boolean wantsMore = next.frontier(members, 0, size, current, bulks);
    for (int i = 0; i < size; i++) {
      bulks[members[i]] = 0;
    }
    size = 0;
    return wantsMore;
  }
}
