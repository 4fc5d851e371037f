package io.dorisgraph.internal.executor.operator;

import com.carrotsearch.hppc.IntArrayList;
import io.dorisgraph.internal.executor.function.Evaluator;
import io.dorisgraph.internal.executor.runtime.Execution;
import io.dorisgraph.internal.executor.runtime.Pipe;
import io.dorisgraph.internal.executor.runtime.Sink;
import io.dorisgraph.internal.executor.runtime.Trail;
import io.dorisgraph.internal.executor.runtime.VertexRef;
import io.dorisgraph.internal.graphindex.Cell;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps the first row of each key. Vertices are remembered in a bit set, once they are many. */
public final class Distinct extends Pipe {
  private static final int KEY_BYTES = 64;
  private static final int BATCH = 256;

  /** The bit set is made once there is a vertex for every so many. */
  private static final int VERTICES_PER_MEMBER = 4_096;

  private final Execution execution;

  /** Null for the row's own object. */
  private final @Nullable Evaluator key;

  private final Set<@Nullable Object> others = new HashSet<>();

  /** A vertex from each word of the bit set that is in use, so that it is cheap to clear. */
  private final IntArrayList members = new IntArrayList();

  private long[] bits = {};
  private int[] fresh = {};

  public Distinct(Execution execution, @Nullable Evaluator key, Sink next) {
    super(next);
    this.execution = execution;
    this.key = key;
  }

  @Override
  public boolean object(@Nullable Object object, Trail trail, long bulk) {
    Object value = key == null ? object : key.of(object, trail);
    boolean isNew =
        value instanceof VertexRef vertex
            ? add(vertex.number())
            : value != Cell.MISSING && addOther(value);
    return !isNew || next.object(object, trail, 1);
  }

  @Override
  public boolean vertex(int vertex, Trail trail, long bulk) {
    return key == null
        ? !add(vertex) || next.vertex(vertex, trail, 1)
        : super.vertex(vertex, trail, bulk);
  }

  @Override
  public boolean vertices(int[] vertices, int from, int to, Trail trail, long bulk) {
    if (key != null) {
      return super.vertices(vertices, from, to, trail, bulk);
    }
    for (int start = from; start < to; start += BATCH) {
      int end = Math.min(to, start + BATCH);
      if (fresh.length < end - start) {
        fresh = new int[Math.min(BATCH, 2 * (end - start))];
      }
      int count = 0;
      for (int i = start; i < end; i++) {
        if (add(vertices[i])) {
          fresh[count++] = vertices[i];
        }
      }
      if (count > 0 && !next.vertices(fresh, 0, count, trail, 1)) {
        return false;
      }
    }
    return true;
  }

  @Override
  public void end() {
    for (int i = 0; i < members.size() && bits.length > 0; i++) {
      bits[members.get(i) >>> 6] = 0;
    }
    members.elementsCount = 0;
    execution.free((long) KEY_BYTES * others.size());
    others.clear();
    next.end();
  }

  private boolean add(int vertex) {
    if (bits.length == 0) {
      return addWithoutBits(vertex);
    }
    long word = bits[vertex >>> 6];
    if ((word & (1L << vertex)) != 0) {
      return false;
    }
    bits[vertex >>> 6] = word | (1L << vertex);
    if (word == 0) {
      members.add(vertex);
    }
    return true;
  }

  private boolean addWithoutBits(int vertex) {
    int end = execution.vertices().end();
    if (others.size() < end / VERTICES_PER_MEMBER) {
      return addOther(new VertexRef(vertex));
    }
    execution.allocate(end / 4);
    bits = new long[(end >>> 6) + 1];
    for (Object known : others) {
      if (known instanceof VertexRef earlier) {
        var unused = add(earlier.number());
      }
    }
    return add(vertex);
  }

  private boolean addOther(@Nullable Object value) {
    boolean isNew = others.add(value);
    execution.allocate(isNew ? KEY_BYTES : 0);
    return isNew;
  }
}
