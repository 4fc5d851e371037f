package io.dorisgraph.internal.gremlin;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import io.dorisgraph.internal.store.transaction.Buffer;
import java.util.Iterator;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.jspecify.annotations.Nullable;

/**
 * A fragment that begins with a {@code V()} or an {@code E()} in the middle of a traversal. Its
 * rows are the same for every traverser, so they are read once, for as long as nothing is written.
 */
final class SqlSourceStep extends SqlStep {
  private static final long serialVersionUID = 1L;
  private static final int MAX_KEPT_ROWS = 10_000;

  private record Kept(Buffer buffer, long writes, Results source, List<Results.Result> rows) {}

  /** It outlasts a reset, which a child traversal gets for each traverser. */
  private transient @Nullable Kept kept;

  SqlSourceStep(Traversal.Admin<?, ?> traversal, Fragment fragment) {
    super(traversal, fragment);
  }

  @Override
  Iterator<Traverser.Admin<Object>> nextResults() {
    Traverser.Admin<Object> start = starts.next();
    Buffer buffer = fragment().workspace().buffer();
    Kept known = kept;
    if (known != null && known.buffer() == buffer && known.writes() == buffer.writes()) {
      return Iterators.transform(known.rows().iterator(), row -> known.source().follow(start, row));
    }
    Results results = execute(List.of()).orElse(null);
    if (results == null) {
      return inJvm(List.of(start));
    }
    List<Results.Result> first = ImmutableList.copyOf(Iterators.limit(results, MAX_KEPT_ROWS));
    kept = results.hasNext() ? null : new Kept(buffer, buffer.writes(), results, first);
    return Iterators.transform(
        Iterators.concat(first.iterator(), results), row -> results.follow(start, row));
  }

  @Override
  public SqlSourceStep clone() {
    SqlSourceStep clone = (SqlSourceStep) super.clone();
    clone.kept = null;
    return clone;
  }
}
