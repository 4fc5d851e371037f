package io.dorisgraph.internal.lowering.scalar;

import io.dorisgraph.internal.lowering.shape.Scalar;
import io.dorisgraph.internal.lowering.shape.Unsupported;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.value.Kind;
import io.dorisgraph.internal.value.Texts;
import java.util.Set;

/**
 * The value under one key of an element. Where the key is missing, every lane is NULL.
 *
 * @param present the condition that the element has the key
 * @param held the kinds that DorisGraph has stored under it, among which may be {@link Kind#MULTI}
 */
public record PropertyValue(String key, Scalar lanes, Expr present, Set<Kind> held) {

  /** The value, for a step that takes one for each element. */
  public Scalar scalar() {
    if (held.contains(Kind.MULTI)) {
      throw new Unsupported("the key " + Texts.quote(key) + " has multi-properties");
    }
    return lanes;
  }
}
