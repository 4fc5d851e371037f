package io.dorisgraph.internal.check;

import com.google.common.collect.ImmutableList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Ends a part in which the engine has not answered as it should. */
final class MismatchException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  final String traversal;
  final String expected;

  /** Empty if it has a cause, which is what the traversal threw. */
  final String actual;

  final ImmutableList<String> sql;

  MismatchException(
      String traversal,
      String expected,
      String actual,
      List<String> sql,
      @Nullable Throwable cause) {
    super(traversal, cause);
    this.traversal = traversal;
    this.expected = expected;
    this.actual = actual;
    this.sql = ImmutableList.copyOf(sql);
  }
}
