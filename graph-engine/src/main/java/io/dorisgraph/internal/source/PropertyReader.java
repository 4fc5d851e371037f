package io.dorisgraph.internal.source;

import io.dorisgraph.internal.lowering.scalar.PropertyValue;
import io.dorisgraph.internal.sql.plan.Expr;
import java.util.Collection;
import java.util.function.BiFunction;

/** Where in an element's row SQL finds the value of one key. */
public interface PropertyReader {
  /** Takes a way to compute a long expression once, under a name, for all places that need it. */
  PropertyValue read(BiFunction<String, Expr, Expr> once);

  /**
   * A condition that holds wherever the value is equal to one of these. Where the exact test has to
   * parse each row, the engine can drop most rows by this one first.
   */
  Expr mayBe(Collection<?> values);
}
