package io.dorisgraph.internal.process.compile;

import java.io.Serializable;
import java.util.Collection;
import java.util.Objects;
import java.util.UUID;
import org.apache.tinkerpop.gremlin.process.traversal.Contains;
import org.apache.tinkerpop.gremlin.process.traversal.PBiPredicate;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.BulkSet;
import org.jspecify.annotations.Nullable;

/**
 * A test of {@code where()} between an id and a value that is known only when it runs. A number or
 * a UUID on either side counts as its string.
 */
public record IdComparison(PBiPredicate<Object, Object> test)
    implements PBiPredicate<Object, Object>, Serializable {
  /** The string of a number or a UUID, and any other value as it is. */
  public static @Nullable Object asId(@Nullable Object value) {
    return value instanceof Number || value instanceof UUID ? value.toString() : value;
  }

  /** The same for the operand of a test, which for within() and without() is a collection. */
  public static @Nullable Object asIds(Object test, @Nullable Object operand) {
    if (!(test instanceof Contains && operand instanceof Collection<?> ids)) {
      return asId(operand);
    }
    // A BulkSet would be spelled out, and would lose its quick look-up.
    Collection<?> distinct = ids instanceof BulkSet<?> counted ? counted.asBulk().keySet() : ids;
    return distinct.stream().allMatch(id -> Objects.equals(asId(id), id))
        ? ids
        : distinct.stream().map(IdComparison::asId).toList();
  }

  @Override
  public boolean test(Object subject, Object operand) {
    return test.test(asId(subject), asIds(test, operand));
  }

  @Override
  public String getPredicateName() {
    return test.getPredicateName();
  }

  @Override
  public String toString() {
    return test.toString();
  }
}
