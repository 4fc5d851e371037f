package io.dorisgraph.internal.cypher.runtime;

import com.google.common.math.LongMath;
import io.dorisgraph.internal.cypher.value.CypherException;
import io.dorisgraph.internal.cypher.value.Position;
import org.jspecify.annotations.Nullable;

/** The values of SKIP and LIMIT. */
public record Page(Evaluator skip, @Nullable Evaluator limit, Position at) {
  long skip(Run run) {
    return count(skip.of(run));
  }

  /** How many rows are needed, with those that are skipped. */
  long end(Run run) {
    return limit == null ? Long.MAX_VALUE : LongMath.saturatedAdd(skip(run), count(limit.of(run)));
  }

  private long count(@Nullable Object value) {
    if (value instanceof Long count && count >= 0) {
      return count;
    }
    throw CypherException.syntax(at, "SKIP and LIMIT take an integer from 0, not " + value);
  }
}
